package dev.waybill.tfe.internal.transport;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.ResponseException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import okhttp3.HttpUrl;
import okhttp3.Response;

/**
 * Where on the server the API is: at the address's own path, or else at {@code /api/v2}. Only if that is refused by
 * something that does not look like the API is the server asked, as Terraform asks it. Thread-safe: threads that meet
 * the first refusal together each ask, and get the same answer.
 */
final class ApiBase {
    /** What a server says of a path that it does not have. None means that the request was acted on. */
    private static final Set<Integer> STRANGERS = Set.of(401, 403, 404, 405);

    private final ClientSettings settings;
    private volatile HttpUrl url;
    private volatile boolean settled;

    ApiBase(ClientSettings settings, HttpUrl given) {
        this.settings = settings;
        this.settled = !given.encodedPath().equals("/");
        this.url = settled
                ? given
                : given.newBuilder().encodedPath(ApiCall.USUAL_BASE).build();
    }

    /** Makes the call under the base, and once more if the base turns out to be elsewhere. */
    <T> T send(ApiCall call, Function<ApiCall, T> send, Function<ApiCall, Reply> fetch) {
        HttpUrl tried = url;
        try {
            return send.apply(call.under(tried));
        } catch (ResponseException refusal) {
            if (!call.isUnderBase() || !STRANGERS.contains(refusal.status()) || refusal.mayHaveTakenEffect()) {
                throw refusal;
            }
            if (!settled && refusal.errors().isEmpty()) {
                discover(fetch).ifPresent(found -> url = found);
                settled = true;
            }
            if (url.equals(tried)) {
                throw refusal;
            }
            return send.apply(call.under(url));
        }
    }

    void learn(ApiCall call, Response response) {
        if (!settled && call.isUnderBase() && (response.isSuccessful() || response.header("TFP-API-Version") != null)) {
            settled = true;
        }
    }

    /** A failure that may pass is thrown, since the first refusal would be taken for a missing object. */
    private Optional<HttpUrl> discover(Function<ApiCall, Reply> fetch) {
        ApiCall call = ApiCall.toLink(settings.address(), "GET", Secret.of("/.well-known/terraform.json"), false);
        Reply reply;
        Optional<HttpUrl> named;
        try {
            reply = fetch.apply(call);
            named = Optional.of(Json.parse(reply.body()))
                    .filter(Value::isMap)
                    .flatMap(services -> services.find(Value.pathOf("tfe.v2")))
                    .map(base -> call.url().resolve(base.asString()));
        } catch (ResponseException refusal) {
            if (STRANGERS.contains(refusal.status())) {
                return Optional.empty();
            }
            throw refusal;
        } catch (InvalidInputException notADiscoveryDocument) {
            return Optional.empty();
        }
        if (named.isPresent() && !settings.isApiOrigin(named.get())) {
            throw Refusals.unusable(
                    call,
                    reply.status(),
                    "the server says that its API is at " + named.get().redact()
                            + ", where the token does not go. If you trust that, give it as the address");
        }
        return named.map(base -> settings.address()
                .newBuilder()
                .encodedPath(base.encodedPath().replaceFirst("(?<=.)/$", ""))
                .build());
    }
}

package dev.waybill.tfe.internal.transport;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.internal.Deadline;
import dev.waybill.core.internal.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Everything that describes one request, filled in by its maker and read by {@link Transport}. */
public final class ApiCall {
    static final String LINK = "(link)";

    static final String USUAL_BASE = "/api/v2";

    /** The time left to a call that has no deadline, or a very distant one. */
    static final Duration UNBOUNDED = Duration.ofDays(365);

    private static final Set<String> METHODS = Set.of("GET", "POST", "PATCH", "PUT", "DELETE");

    final String method;

    /** The path with its placeholders, or {@link #LINK}. Safe as a metric's tag. */
    final String route;

    /** Whether the token may go along, if the URL is the API's. */
    final boolean authenticated;

    public final Map<String, String> query = new LinkedHashMap<>();
    public final List<Secret> secrets = new ArrayList<>();

    public @Nullable Payload body;

    public @Nullable Secret bearer;

    public boolean repeatable;
    public boolean paged = true;

    /** Bounds the call with all its waits and retries. */
    @Nullable
    Deadline deadline;

    private final HttpUrl target;

    private ApiCall(String method, String route, HttpUrl target, boolean authenticated) {
        if (!METHODS.contains(method)) {
            throw new InvalidInputException(
                    "The method " + Text.quote(method) + " is not one of GET, POST, PATCH, PUT and DELETE.");
        }
        this.method = method;
        this.route = route;
        this.target = target;
        this.authenticated = authenticated;
        this.repeatable = !method.equals("POST");
    }

    public static ApiCall toPath(HttpUrl address, String method, String route, String... ids) {
        List<String> segments = List.of(route.split("/", -1));
        if (!route.startsWith("/") || route.contains("?") || segments.contains("..")) {
            throw new InvalidInputException("The path " + Text.quote(route)
                    + " must start with a slash and hold no \"..\" or query. Give parameters to query().");
        }
        if (segments.stream().filter("{}"::equals).count() != ids.length) {
            throw new InvalidInputException(
                    "The path " + Text.quote(route) + " needs one id for each {}, but has " + ids.length + ".");
        }
        HttpUrl.Builder url =
                address.newBuilder().addPathSegments(route.startsWith("/api/") ? "" : USUAL_BASE.substring(1));
        int next = 0;
        for (String segment : segments.subList(1, segments.size())) {
            url.addPathSegment(segment.equals("{}") ? checked(ids[next++], route) : segment);
        }
        return new ApiCall(method, route, url.build(), true);
    }

    public static ApiCall toLink(HttpUrl address, String method, Secret link, boolean authenticated) {
        HttpUrl url = link.reveal().isBlank() ? null : address.resolve(link.reveal());
        if (url == null) {
            throw new InvalidInputException("The link is not an HTTP or HTTPS URL. Pass it as the server sent it.");
        }
        return new ApiCall(method, LINK, url, authenticated);
    }

    /** An id is one segment of the path, so it must not be able to name a different object. */
    private static String checked(@Nullable String id, String route) {
        if (id == null
                || id.isEmpty()
                || id.equals(".")
                || id.equals("..")
                || id.chars().anyMatch(c -> c == '/' || Character.isWhitespace(c) || Character.isISOControl(c))) {
            throw new InvalidInputException((id == null ? "null" : Text.quote(id)) + " cannot be an id or name in "
                    + route + ": it must not be empty, \".\" or \"..\", nor hold a slash or white space.");
        }
        return id;
    }

    public boolean writes() {
        return !method.equals("GET");
    }

    Duration timeLeft() {
        return deadline == null ? UNBOUNDED : Collections.min(List.of(deadline.remaining(), UNBOUNDED));
    }

    boolean isLink() {
        return route.equals(LINK);
    }

    HttpUrl url() {
        HttpUrl.Builder url = target.newBuilder();
        query.forEach(url::setQueryParameter);
        return url.build();
    }

    /** Names the request in logs and exceptions. A link's path and query are its secret. */
    public String operation() {
        return method + " " + (isLink() ? "a link to " + target.host() : target.encodedPath());
    }

    public ApiCall with(String parameter, String value) {
        ApiCall copy = copy();
        copy.query.put(parameter, value);
        return copy;
    }

    /** Whether the path is relative to the API's base, and not to the server's root. */
    boolean isUnderBase() {
        return !isLink() && !route.startsWith("/api/");
    }

    /** This call, which was made for the usual base, as it goes to a server whose API is at the given one. */
    ApiCall under(HttpUrl base) {
        if (!isUnderBase() || base.encodedPath().equals(USUAL_BASE)) {
            return this;
        }
        String rest = target.encodedPath().substring(USUAL_BASE.length() + 1);
        return copyTo(base.newBuilder().addEncodedPathSegments(rest).build());
    }

    public ApiCall copy() {
        return copyTo(target);
    }

    private ApiCall copyTo(HttpUrl url) {
        ApiCall copy = new ApiCall(method, route, url, authenticated);
        copy.query.putAll(query);
        copy.secrets.addAll(secrets);
        copy.body = body;
        copy.bearer = bearer;
        copy.repeatable = repeatable;
        copy.paged = paged;
        copy.deadline = deadline;
        return copy;
    }
}

package dev.waybill.tfe;

import dev.waybill.core.Secret;
import dev.waybill.core.Sleeper;
import dev.waybill.tfe.internal.transport.ApiCall;
import dev.waybill.tfe.internal.transport.ClientSettings;
import dev.waybill.tfe.internal.transport.Reader;
import dev.waybill.tfe.internal.transport.SharedReads;
import dev.waybill.tfe.internal.transport.Transport;
import java.net.URI;
import java.time.Clock;

/**
 * Makes requests that have no typed method, with the client's authentication, rate limits, retries and paging. The
 * typed services are written with it. Thread-safe.
 *
 * <pre>{@code
 * for (ApiObject set : tfe.api().get("/organizations/{}/provider-sets", "acme").list()) {
 *     System.out.println(set.attributes().get("name").asString());
 * }
 * }</pre>
 *
 * <p>A path is relative to the API's base, unless it starts with {@code /api/}. Each {@code {}} in it takes the next
 * id, escaped. An id that is empty, {@code .} or {@code ..}, or that holds a slash or white space, is refused with an
 * {@link dev.waybill.core.InvalidInputException}.
 */
public final class Api {
    private final Transport transport;
    private final ClientSettings settings;

    Api(Transport transport) {
        this.transport = transport;
        this.settings = transport.settings();
    }

    /** Starts a GET. */
    public ApiRequest get(String path, String... ids) {
        return request("GET", path, ids);
    }

    /** Starts a POST, which is never repeated once the server may have acted on it. */
    public ApiRequest post(String path, String... ids) {
        return request("POST", path, ids);
    }

    /** Starts a PATCH. */
    public ApiRequest patch(String path, String... ids) {
        return request("PATCH", path, ids);
    }

    /** Starts a PUT. */
    public ApiRequest put(String path, String... ids) {
        return request("PUT", path, ids);
    }

    /** Starts a DELETE. A 404 that follows an attempt whose reply was lost counts as success. */
    public ApiRequest delete(String path, String... ids) {
        return request("DELETE", path, ids);
    }

    /**
     * Starts a request to a URL that the server handed out, such as a state download. The token goes with it only if
     * its scheme, host and port are the API's. Logs and exceptions show nothing of it but the host.
     */
    public ApiRequest link(String method, Secret url) {
        return new ApiRequest(transport, ApiCall.toLink(settings.address(), method, url, true));
    }

    /** Starts a request like {@link #link}, to an upload or log URL. These carry their own secret and get no token. */
    public ApiRequest signed(String method, Secret url) {
        return new ApiRequest(transport, ApiCall.toLink(settings.address(), method, url, false));
    }

    /** Returns the server's scheme, host and port, with no path. */
    public URI address() {
        String origin = settings.address().toString();
        return URI.create(origin.substring(0, origin.length() - 1));
    }

    /** Returns the clock by which the client measures its deadlines. */
    public Clock clock() {
        return settings.clock();
    }

    /** Returns what the client waits with between retries and polls. */
    public Sleeper sleeper() {
        return transport.sleeper();
    }

    SharedReads sharedReads() {
        return transport.shared();
    }

    Api readingAs(Reader reader) {
        return new Api(transport.readingAs(reader));
    }

    void close() {
        transport.close();
    }

    private ApiRequest request(String method, String path, String... ids) {
        return new ApiRequest(transport, ApiCall.toPath(settings.address(), method, path, ids));
    }
}

package dev.waybill.gitstate.internal.transport;

import dev.waybill.core.Secret;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.transport.http.HttpConnectionFactory2;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP requests of one transport, which come one at a time. Credentials go with the first request, without waiting
 * for a challenge, and only to the server that the user named.
 */
public final class HttpCalls implements HttpConnectionFactory2, HttpConnectionFactory2.GitSession {
    private final URL origin;
    private final Access access;
    private final @Nullable Secret authorization;
    private @Nullable HttpCall current;

    HttpCalls(GitUrl url, Access access, @Nullable Secret authorization) throws IOException {
        this.origin = URI.create(url.display()).toURL();
        this.access = access;
        this.authorization = authorization;
    }

    /** True for the same scheme, host and port, and for the usual move from port 80 to HTTPS on port 443. */
    public static boolean mayCarryCredentials(URL origin, URL target) {
        boolean same = origin.getProtocol().equals(target.getProtocol()) && port(origin) == port(target);
        boolean upgraded = origin.getProtocol().equals("http")
                && port(origin) == 80
                && target.getProtocol().equals("https")
                && port(target) == 443;
        return origin.getHost().equalsIgnoreCase(target.getHost()) && (same || upgraded);
    }

    @Override
    public HttpConnection create(URL url) throws IOException {
        // JGit leaves some replies open, and the JDK reuses a connection only once its reply is closed.
        close();
        HttpCall call = new HttpCall(url, access);
        if (authorization != null && mayCarryCredentials(origin, url)) {
            call.setRequestProperty("Authorization", authorization.reveal());
        }
        current = call;
        return call;
    }

    /** The JDK consults the same default proxy selector as JGit did. */
    @Override
    public HttpConnection create(URL url, Proxy proxy) throws IOException {
        return create(url);
    }

    @Override
    public GitSession newSession() {
        return this;
    }

    /** Certificates are verified whatever JGit's configuration says. */
    @Override
    public HttpConnection configure(HttpConnection connection, boolean sslVerify) {
        return connection;
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
            current = null;
        }
    }

    private static int port(URL url) {
        return url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
    }
}

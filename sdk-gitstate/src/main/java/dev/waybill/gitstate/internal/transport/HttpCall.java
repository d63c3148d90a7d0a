package dev.waybill.gitstate.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.gitstate.GitException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.SocketException;
import java.net.URL;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request and its reply. Unlike JGit's own adapter, it keeps a refusal's status and text, shares TLS
 * connections under a custom authority, and never lets a push be sent twice: JGit sends a request again after any
 * failure but a {@link SocketException} or a timeout, so every failure leaves here as one of those.
 */
final class HttpCall implements HttpConnection, AutoCloseable {
    private static final int MAX_REFUSAL_BYTES = 64 * 1024;
    private static final int MAX_REFUSAL_SHOWN = 1000;

    private final HttpURLConnection connection;
    private final Watchdog watchdog;
    private @Nullable HttpBody reply;
    private @Nullable String credential;
    private boolean hadBody;

    HttpCall(URL url, Access access) throws IOException {
        connection = (HttpURLConnection) url.openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) access.timeout().toMillis());
        connection.setReadTimeout((int) access.timeout().toMillis());
        if (connection instanceof HttpsURLConnection https && access.sockets() != null) {
            https.setSSLSocketFactory(access.sockets());
        }
        watchdog = Watchdog.aborting(access.timeout(), connection::disconnect);
    }

    /** Throws a {@link Refusal} in place of a status of 400 or more. */
    @Override
    public int getResponseCode() throws IOException {
        int status = blocking(() -> {
            try {
                return connection.getResponseCode();
            } catch (HttpRetryException e) {
                // This is how the JDK reports a 401 to a streamed request, having thrown the reply away.
                throw new Refusal(e.responseCode(), "", false);
            }
        });
        if (status < HttpURLConnection.HTTP_OK) {
            throw new SocketException("The reply is not HTTP, or was cut short");
        }
        if (status >= 400) {
            throw refusal(status);
        }
        // The JDK takes the end of the stream for the end of the headers, so only what follows shows that they are
        // whole.
        boolean whole = status == HttpURLConnection.HTTP_OK
                ? hadBody || connection.getContentLengthLong() == 0 || body().hasMore()
                : status / 100 != 3 || connection.getHeaderField("Location") != null;
        if (!whole) {
            throw cut();
        }
        hadBody = true;
        return status;
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return body();
    }

    private HttpBody body() throws IOException {
        if (reply == null) {
            reply = bodyOf(blocking(connection::getInputStream));
        }
        return reply;
    }

    private HttpBody bodyOf(InputStream in) {
        return new HttpBody(in, connection.getContentLengthLong(), connection::disconnect);
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        return new Watchdog.GuardedOutput(blocking(connection::getOutputStream), this::blocking);
    }

    @Override
    public void close() {
        if (reply != null) {
            reply.close();
        }
    }

    private Refusal refusal(int status) throws IOException {
        boolean throttled = connection.getHeaderField("Retry-After") != null
                || "0".equals(connection.getHeaderField("X-RateLimit-Remaining"));
        String type = Objects.requireNonNullElse(connection.getContentType(), "");
        InputStream error = connection.getErrorStream();
        try (InputStream body = error == null ? null : bodyOf(error)) {
            boolean readable = type.startsWith("text/plain") || type.contains("json");
            String words = body == null || !readable || connection.getContentEncoding() != null
                    ? Objects.requireNonNullElse(connection.getResponseMessage(), "")
                    : new String(body.readNBytes(MAX_REFUSAL_BYTES), UTF_8);
            // A proxy may quote the request. Masking comes before the cut, which could otherwise split the credential.
            String masked = credential == null ? words : words.replace(credential, "[secret]");
            return new Refusal(status, masked.substring(0, Math.min(masked.length(), MAX_REFUSAL_SHOWN)), throttled);
        }
    }

    private <T> T blocking(Watchdog.Blocking<T> call) throws IOException {
        try {
            return watchdog.guard(call);
        } catch (IOException e) {

            throw unrepeatable(e);
        }
    }

    /** The failure, as one after which JGit does not send the request again. */
    static IOException unrepeatable(IOException failure) {
        if (failure instanceof SocketException || failure instanceof InterruptedIOException) {
            return failure;
        }
        SocketException wrapped = new SocketException(failure.getMessage());
        wrapped.initCause(failure);
        return wrapped;
    }

    static SocketException cut() {
        return new SocketException("The reply was cut short");
    }

    @Override
    public void connect() throws IOException {
        blocking(() -> {
            connection.connect();
            return true;
        });
    }

    @Override
    public URL getURL() {
        return connection.getURL();
    }

    @Override
    public String getResponseMessage() throws IOException {
        return connection.getResponseMessage();
    }

    @Override
    public Map<String, List<String>> getHeaderFields() {
        return connection.getHeaderFields();
    }

    @Override
    public List<String> getHeaderFields(String name) {
        return connection.getHeaderFields().entrySet().stream()
                .filter(header -> name.equalsIgnoreCase(header.getKey()))
                .flatMap(header -> header.getValue().stream())
                .toList();
    }

    @Override
    public String getHeaderField(String name) {
        return connection.getHeaderField(name);
    }

    @Override
    public String getContentType() {
        return connection.getContentType();
    }

    @Override
    public int getContentLength() {
        return connection.getContentLength();
    }

    @Override
    public String getRequestMethod() {
        return connection.getRequestMethod();
    }

    @Override
    public boolean usingProxy() {
        return connection.usingProxy();
    }

    @Override
    public void setRequestProperty(String key, String value) {
        if (key.equalsIgnoreCase("Authorization")) {
            WireLogMask.install();
            credential = value.substring(value.indexOf(' ') + 1);
        }
        connection.setRequestProperty(key, value);
    }

    @Override
    public void setRequestMethod(String method) throws ProtocolException {
        connection.setRequestMethod(method);
    }

    @Override
    public void setUseCaches(boolean useCaches) {
        connection.setUseCaches(useCaches);
    }

    @Override
    public void setDoOutput(boolean doOutput) {
        connection.setDoOutput(doOutput);
    }

    @Override
    public void setFixedLengthStreamingMode(int contentLength) {
        connection.setFixedLengthStreamingMode(contentLength);
    }

    @Override
    public void setChunkedStreamingMode(int chunkLength) {
        connection.setChunkedStreamingMode(chunkLength);
    }

    // GitAccess alone decides timeouts, redirects and trust, so JGit's wishes about them are not followed.

    @Override
    public void setConnectTimeout(int millis) {}

    @Override
    public void setReadTimeout(int millis) {}

    @Override
    public void setInstanceFollowRedirects(boolean follow) {}

    @Override
    public void configure(KeyManager[] keys, TrustManager[] trust, SecureRandom random) {}

    @Override
    public void setHostnameVerifier(HostnameVerifier verifier) {}

    /** A reply with a status of 400 or more. */
    static final class Refusal extends SocketException {
        private static final long serialVersionUID = 1L;

        private final int status;
        private final boolean throttled;

        Refusal(int status, String words, boolean throttled) {
            super(("HTTP " + status + " " + words.replaceAll("[\\p{Cc}\\s]+", " ")).strip());
            this.status = status;
            this.throttled = throttled;
        }

        Reason reason() {
            return reasonOf(status, throttled);
        }

        static Reason reasonOf(int status, boolean throttled) {
            return switch (status) {
                case 401, 407 -> Reason.AUTHENTICATION;
                case 403 -> throttled ? Reason.UNAVAILABLE : Reason.PERMISSION_DENIED;
                case 404, 410 -> Reason.REPOSITORY_NOT_FOUND;
                case 408, 429 -> Reason.UNAVAILABLE;
                case 413 -> Reason.PUSH_REJECTED;
                default -> status >= 500 ? Reason.UNAVAILABLE : Reason.CONFIGURATION;
            };
        }
    }
}

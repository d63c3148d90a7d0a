package dev.waybill.tfe.internal.transport;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.internal.Text;
import dev.waybill.tfe.TransportException;
import dev.waybill.tfe.internal.failure.Failures;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.util.Objects;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.MediaType;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** One try at a call: how far it got, and what came back. */
final class Attempt {
    private static final int LONGEST_REFUSAL = 64 * 1024;

    final ApiCall call;

    /**
     * No check can prove that a pooled connection will outlive the request. So a call that cannot be repeated never
     * risks one, nor does the retry of a lost call, since the pool's other connections may be just as dead.
     */
    final boolean needsNewConnection;

    /** Whether any of the request may have left this machine. */
    volatile boolean departed;

    private final boolean streamed;
    private final int maxBytes;
    private okhttp3.@Nullable Call hop;
    private Runnable release = () -> {};
    private byte[] body = new byte[0];
    private boolean oversized;

    Attempt(ApiCall call, boolean streamed, int maxBytes, boolean followsLostReply) {
        this.call = call;
        this.needsNewConnection = !call.repeatable || followsLostReply;
        this.streamed = streamed;
        this.maxBytes = maxBytes;
    }

    /** Starts a hop, whose resources {@link #end()} or the next hop releases. */
    void begin(okhttp3.Call next, Runnable releaseHop) {
        end();
        hop = next;
        release = releaseHop;
    }

    /** Reads the body to its end, unless it is a success that the caller will stream. */
    void receive(Response response) throws IOException {
        if (streamed && response.isSuccessful()) {
            return;
        }
        int limit = response.isSuccessful() ? maxBytes : LONGEST_REFUSAL;
        try (ResponseBody content = response.body()) {
            BufferedSource source = content.source();
            oversized = (response.isSuccessful() && content.contentLength() > limit) || source.request(limit + 1L);
            // Copying a reply that is about to be refused would take twice the limit in heap.
            if (!oversized || !response.isSuccessful()) {
                body = source.readByteArray(Math.min(limit, source.getBuffer().size()));
            }
            if (response.isSuccessful() && !oversized && isJsonOfUnknownLength(response, content)) {
                requireWholeDocument(response);
            }
        }
    }

    /** Such a reply ends when the connection does, so HTTP itself cannot tell that it was cut. */
    private boolean isJsonOfUnknownLength(Response response, ResponseBody content) {
        MediaType type = content.contentType();
        return !call.isLink()
                && content.contentLength() < 0
                && response.protocol() != Protocol.HTTP_2
                && response.header("Transfer-Encoding") == null
                && type != null
                && type.subtype().endsWith("json");
    }

    private void requireWholeDocument(Response response) throws EOFException {
        try {
            if (body.length > 0 || (!call.writes() && response.code() == 200)) {
                Json.parse(body);
            }
        } catch (InvalidInputException cut) {
            throw new EOFException("the connection ended in the middle of the document");
        }
    }

    /** Throws unless the reply is a success of a bearable size. */
    void check(Response response) {
        if (!response.isSuccessful()) {
            String text = new String(body, StandardCharsets.UTF_8);
            throw Refusals.of(call, response.code(), response.headers(), text, request());
        }
        if (oversized) {
            throw Refusals.unusable(
                    call,
                    response.code(),
                    "the reply is over " + maxBytes + " bytes. Stream it, or raise maxResponseBytes");
        }
    }

    byte[] body() {
        return body;
    }

    TransportException failure(IOException cause) {
        String told = String.valueOf(cause);
        String safe = new Redactor(call, request()).apply(told);
        String remedy = isUntrusted(cause)
                ? "If the server's certificate comes from a private authority, give the builder caCertificates."
                : "Check the address and the network.";
        return Failures.get()
                .unanswered(
                        call.operation(),
                        "got no complete reply from " + call.url().host() + ": " + Text.oneLine(safe) + ". " + remedy,
                        safe.equals(told) ? cause : null);
    }

    static boolean isUntrusted(@Nullable Throwable cause) {
        return cause instanceof SSLPeerUnverifiedException
                || (cause instanceof SSLHandshakeException && cause.getCause() instanceof CertificateException);
    }

    /** Fails the hop under way. Any thread may call it. */
    void cancel() {
        Objects.requireNonNull(hop).cancel();
    }

    void end() {
        release.run();
    }

    private Request request() {
        return Objects.requireNonNull(hop).request();
    }
}

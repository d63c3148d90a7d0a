package dev.waybill.tfe.internal.transport;

import dev.waybill.tfe.internal.failure.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * The body of a streamed reply, whose failures are the library's own. A thread that reads a socket does not notice an
 * interruption, so a timer looks for one while a read is blocked, and cancels the transfer.
 */
final class ResponseStream extends InputStream {
    private static final Executor SOON = CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

    private final AtomicBoolean watched = new AtomicBoolean();
    private volatile @Nullable Thread reading;
    private final Attempt attempt;
    private final Response response;
    private final InputStream body;

    ResponseStream(Attempt attempt, Response response) {
        this.attempt = attempt;
        this.response = response;
        this.body = response.body().byteStream();
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        if (length == 0) {
            // The body would wait for a byte that nobody asked for.
            return 0;
        }
        reading = Thread.currentThread();
        watch();
        try {
            return body.read(buffer, offset, length);
        } catch (IOException failure) {
            throw Thread.currentThread().isInterrupted()
                    ? Failures.get().failed(attempt.call.operation(), "was interrupted.", null)
                    : attempt.failure(failure);
        } finally {
            reading = null;
        }
    }

    private void watch() {
        if (watched.compareAndSet(false, true)) {
            SOON.execute(this::cancelIfInterrupted);
        }
    }

    private void cancelIfInterrupted() {
        watched.set(false);
        Thread blocked = reading;
        if (blocked != null && blocked.isInterrupted()) {
            attempt.cancel();
        } else if (blocked != null) {
            watch();
        }
    }

    @Override
    public void close() {
        response.close();
        attempt.end();
    }
}

package dev.waybill.gitstate;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Gives blocking socket calls what they lack: a deadline for writes, and an end when their thread is interrupted. It
 * looks in from the JDK's shared timer, so a quick call costs no thread.
 */
final class Watchdog {
    private static final long PERIOD_MILLIS = 200;

    private final Duration timeout;
    private final Runnable abort;
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private volatile @Nullable Wait wait;
    private volatile boolean expired;

    Watchdog(Duration timeout, Runnable abort) {
        this.timeout = timeout;
        this.abort = abort;
    }

    <T> T guard(Blocking<T> call) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("Interrupted");
        }
        wait = new Wait(Thread.currentThread(), System.nanoTime());
        schedule();
        try {
            return call.run();
        } catch (IOException | RuntimeException e) {
            if (expired) {
                throw new SocketTimeoutException("Timed out after " + timeout.toMillis() + " ms of silence");
            }
            throw e;
        } finally {
            wait = null;
        }
    }

    private void schedule() {
        if (scheduled.compareAndSet(false, true)) {
            CompletableFuture.delayedExecutor(PERIOD_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(this::look);
        }
    }

    private void look() {
        scheduled.set(false);
        Wait current = wait;
        if (current == null) {
            return;
        }
        expired = System.nanoTime() - current.sinceNanos() > timeout.toNanos();
        if (expired || current.thread().isInterrupted()) {
            // Closing a TLS socket can block, which the shared timer must never do.
            Thread closer = new Thread(abort, "waybill-git-abort");
            closer.setDaemon(true);
            closer.start();
        } else {
            schedule();
        }
    }

    interface Blocking<T> {
        T run() throws IOException;
    }

    private record Wait(Thread thread, long sinceNanos) {}
}

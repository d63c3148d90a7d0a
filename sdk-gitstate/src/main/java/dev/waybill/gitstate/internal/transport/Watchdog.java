package dev.waybill.gitstate.internal.transport;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Ends a blocking network call, one at a time, when it has been silent too long or its thread is interrupted, and tells
 * the two apart. It looks in from the JDK's shared timer, so a quick call costs no thread.
 */
final class Watchdog {
    private static final long PERIOD_MILLIS = 200;

    private final Duration timeout;
    private final @Nullable Runnable abort;
    private boolean scheduled;
    private @Nullable Thread waiter;
    private long waitingSinceNanos;
    private boolean expired;

    private Watchdog(Duration timeout, @Nullable Runnable abort) {
        this.timeout = timeout;
        this.abort = abort;
    }

    /** For calls that ignore interruption, as a socket's do, and end only when {@code abort} closes something. */
    static Watchdog aborting(Duration timeout, Runnable abort) {
        return new Watchdog(timeout, abort);
    }

    /** For calls that an interrupt ends. */
    static Watchdog interrupting(Duration timeout) {
        return new Watchdog(timeout, null);
    }

    /** Throws {@link SocketTimeoutException} after silence. After an interrupt, the thread's flag is left set. */
    <T> T guard(Blocking<T> call) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("Interrupted");
        }
        enter();
        T result;
        try {
            result = call.run();
        } catch (IOException | RuntimeException e) {
            leave();
            if (Failures.isInterruption(e)) {
                Thread.currentThread().interrupt();
            }
            throw e;
        }
        leave();
        return result;
    }

    private synchronized void enter() {
        waiter = Thread.currentThread();
        waitingSinceNanos = System.nanoTime();
        if (!scheduled) {
            lookLater();
        }
    }

    private synchronized void leave() throws SocketTimeoutException {
        waiter = null;
        if (expired) {
            expired = false;
            if (abort == null) {
                Thread.interrupted(); // Clears the interrupt that look() sent.
            }
            throw new SocketTimeoutException("The server was silent for " + timeout.toMillis() + " ms");
        }
    }

    private void lookLater() {
        scheduled = true;
        CompletableFuture.delayedExecutor(PERIOD_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(this::look);
    }

    private synchronized void look() {
        scheduled = false;
        if (waiter == null) {
            return;
        }
        expired = System.nanoTime() - waitingSinceNanos > timeout.toNanos();
        if (!expired && !waiter.isInterrupted()) {
            lookLater();
        } else if (abort == null) {
            waiter.interrupt();
        } else {
            // Closing a TLS socket can block, which the shared timer must never do.
            Thread closer = new Thread(abort, "waybill-git-abort");
            closer.setDaemon(true);
            closer.start();
        }
    }

    interface Blocking<T> {
        T run() throws IOException;
    }

    /** Makes a blocking call under guard. */
    interface Guard {
        int call(Blocking<Integer> call) throws IOException;
    }

    static class GuardedInput extends FilterInputStream {
        private final Guard guard;

        GuardedInput(InputStream in, Guard guard) {
            super(in);
            this.guard = guard;
        }

        @Override
        public int read() throws IOException {
            return guard.call(in::read);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return guard.call(() -> in.read(bytes, offset, length));
        }
    }

    static final class GuardedOutput extends FilterOutputStream {
        private final Guard guard;

        GuardedOutput(OutputStream out, Guard guard) {
            super(out);
            this.guard = guard;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            run(() -> out.write(bytes, offset, length));
        }

        @Override
        public void flush() throws IOException {
            run(out::flush);
        }

        @Override
        public void close() throws IOException {
            run(out::close);
        }

        private void run(Action action) throws IOException {
            guard.call(() -> {
                action.run();
                return 0;
            });
        }

        private interface Action {
            void run() throws IOException;
        }
    }
}

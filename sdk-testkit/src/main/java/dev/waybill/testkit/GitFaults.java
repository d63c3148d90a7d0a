package dev.waybill.testkit;

import dev.waybill.core.WaybillException;
import dev.waybill.testkit.internal.git.PendingFaults;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Failures for the HTTP server of a {@link GitRemote}. Each call affects one push or one request; several calls affect
 * successive ones, in order. Safe for use by several threads.
 */
public final class GitFaults {
    private final PendingFaults pending;

    GitFaults(PendingFaults pending) {
        this.pending = pending;
    }

    /** Declines a push as a server's hook would, giving this reason. */
    public void rejectNextPush(String reason) {
        pending.pushes.add(push -> push.reject(reason));
    }

    /** Receives a push, then closes the connection without storing or answering it. */
    public void cutNextPushBeforeAccepting() {
        pending.pushes.add(push -> {
            throw new IOException("Cut before accepting");
        });
    }

    /** Accepts a push, then closes the connection without answering it. */
    public void cutNextPushAfterAccepting() {
        pending.pushes.add(push -> {
            push.accept();
            throw new IOException("Cut after accepting");
        });
    }

    /**
     * Runs an action on the server's thread when a push has arrived and before it is looked at. Commit in the action
     * to make that push lose a race.
     */
    public void beforeNextPush(Runnable action) {
        pending.pushes.add(push -> {
            action.run();
            return push.accept();
        });
    }

    /** Holds a push, not yet accepted, until the stall is closed. The push then proceeds. */
    public Stall stallNextPush() {
        Stall stall = new Stall();
        pending.pushes.add(push -> {
            stall.hold();
            return push.accept();
        });
        return stall;
    }

    /** Holds a request of any kind until the stall is closed. The request then proceeds. */
    public Stall stallNextRequest() {
        Stall stall = new Stall();
        pending.requests.add(() -> {
            stall.hold();
            return 200;
        });
        return stall;
    }

    /** Answers a request of any kind with this HTTP status, from 400 to 599. */
    public void failNextRequest(int status) {
        if (status < 400 || status > 599) {
            throw new WaybillException("HTTP status " + status + " is not a failure. Choose one from 400 to 599.");
        }
        pending.requests.add(() -> status);
    }

    /** A request that the server is holding, or will hold. */
    public static final class Stall implements AutoCloseable {
        private static final Duration PATIENCE = Duration.ofMinutes(2);

        private final CountDownLatch reached = new CountDownLatch(1);
        private final CountDownLatch released = new CountDownLatch(1);

        private Stall() {}

        /** Waits until the server is holding the request, and fails if none arrives in two minutes. */
        public void awaitReached() {
            try {
                if (!reached.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                    throw new WaybillException(
                            "No request reached the stall. Does the client use GitRemote.httpUrl()?");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new WaybillException("Interrupted while waiting for a request to reach the stall.", e);
            }
        }

        /** Lets the request proceed. */
        @Override
        public void close() {
            released.countDown();
        }

        private void hold() throws InterruptedException {
            reached.countDown();
            released.await();
        }
    }
}

package dev.waybill.gitstate.internal.store;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.gitstate.GitException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One caller's wait for a store: its deadline, and what is known about why it has not ended. Thread-safe. */
public final class StoreCall {
    private final String store;
    private final Duration timeout;
    private final long deadline;
    private volatile boolean abandoned;
    private volatile boolean mayHaveLanded;
    private volatile @Nullable GitException lastFailure;

    StoreCall(String store, Duration timeout) {
        this.store = store;
        this.timeout = timeout;
        this.deadline = System.nanoTime() + timeout.toNanos();
    }

    long nanosLeft() {
        return deadline - System.nanoTime();
    }

    /** Whether nobody waits any longer, so that nothing more should be started. */
    boolean isOver() {
        return abandoned || nanosLeft() <= 0;
    }

    void abandon() {
        abandoned = true;
    }

    void noteFailure(GitException failure) {
        lastFailure = failure;
    }

    void noteUnanswered(boolean unanswered) {
        mayHaveLanded = unanswered;
    }

    <T> T await(CompletableFuture<T> result) {
        try {
            return result.get(nanosLeft(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            throw new WaybillException("The " + store + " failed: " + e.getCause(), e.getCause());
        } catch (TimeoutException e) {
            abandon();
            throw timedOut(true);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    GitException interrupted(InterruptedException cause) {
        abandon();
        Thread.currentThread().interrupt();
        return API.gitException(
                GitException.Reason.INTERRUPTED,
                "Interrupted while waiting for the " + store + "." + doubt(true),
                cause);
    }

    GitException timedOut(boolean underWay) {
        GitException cause = lastFailure;
        return API.gitException(
                GitException.Reason.TIMED_OUT,
                "The " + store + " did not finish within " + GoDuration.format(timeout) + "."
                        + (cause == null ? " Raise its timeout, or check the server." : " " + cause.getMessage())
                        + doubt(underWay),
                cause);
    }

    GitException failed(GitException failure) {
        return API.gitException(failure.reason(), failure.getMessage() + doubt(false), failure.getCause());
    }

    private String doubt(boolean underWay) {
        return underWay || mayHaveLanded ? " A change may have landed all the same; repeating the call is safe." : "";
    }
}

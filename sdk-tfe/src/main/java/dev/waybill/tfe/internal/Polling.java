package dev.waybill.tfe.internal;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Backoff;
import dev.waybill.core.internal.Deadline;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.WaitTimeoutException;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits for something on the server by the client's clock, ever less eagerly, until a deadline. Not thread-safe. */
public final class Polling {
    private static final Backoff BACKOFF = Backoff.doubling(Duration.ofMillis(250), Duration.ofSeconds(2));

    private final Api api;
    private final Deadline deadline;
    private int pauses;

    /** Starts the timeout. */
    public Polling(Api api, Duration timeout) {
        this.api = api;
        this.deadline = Deadline.after(timeout, api.clock());
    }

    /** Reads until the result is done, which it tries at least once. */
    public <T> T until(String awaited, Supplier<T> read, Predicate<T> done) {
        T result = read.get();
        while (!done.test(result)) {
            pause(awaited);
            result = read.get();
        }
        return result;
    }

    /** Repeats a request while its failure is of a passing kind, and throws the last one at the deadline. */
    public <T> T retrying(Supplier<T> request, Predicate<ResponseException> passing) {
        while (true) {
            try {
                return request.get();
            } catch (ResponseException failure) {
                if (!passing.test(failure) || !sleep(failure.operation() + " to be accepted")) {
                    throw failure;
                }
            }
        }
    }

    /** Sleeps until the next poll, or throws if the time is up. */
    public void pause(String awaited) {
        if (!sleep(awaited)) {
            throw new WaitTimeoutException(awaited, deadline.timeout());
        }
    }

    /** Goes back to polling eagerly, because something is happening. */
    public void sawProgress() {
        pauses = 0;
    }

    private boolean sleep(String awaited) {
        return deadline.pause(
                api.sleeper(),
                BACKOFF.after(++pauses),
                cause -> new WaybillException("Interrupted while waiting for " + awaited + ".", cause));
    }
}

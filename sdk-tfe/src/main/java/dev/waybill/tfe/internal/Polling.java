package dev.waybill.tfe.internal;

import dev.waybill.core.WaybillException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.WaitTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits for something on the server by the client's clock, ever less eagerly, until a deadline. Not thread-safe. */
public final class Polling {
    private static final Duration FIRST_DELAY = Duration.ofMillis(250);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(2);

    private final Api api;
    private final Duration timeout;
    private final Instant start;
    private Duration delay = FIRST_DELAY;

    /** Starts the timeout. */
    public Polling(Api api, Duration timeout) {
        this.api = api;
        this.timeout = timeout;
        this.start = api.clock().instant();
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
                if (!passing.test(failure) || isOver()) {
                    throw failure;
                }
                sleep(failure.operation() + " to be accepted");
            }
        }
    }

    /** Sleeps until the next poll, or throws if the time is up. */
    public void pause(String awaited) {
        if (isOver()) {
            throw new WaitTimeoutException(awaited, timeout);
        }
        sleep(awaited);
    }

    /** Goes back to polling eagerly, because something is happening. */
    public void sawProgress() {
        delay = FIRST_DELAY;
    }

    private boolean isOver() {
        return remaining().compareTo(Duration.ZERO) <= 0;
    }

    private Duration remaining() {
        return timeout.minus(Duration.between(start, api.clock().instant()));
    }

    private void sleep(String awaited) {
        try {
            api.sleeper().sleep(Collections.min(List.of(delay, remaining())));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new WaybillException("Interrupted while waiting for " + awaited + ".", interrupted);
        }
        delay = Collections.min(List.of(delay.multipliedBy(2), LONGEST_DELAY));
    }
}

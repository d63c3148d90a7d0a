package dev.waybill.tfe.internal.transport;

import dev.waybill.tfe.internal.failure.Failures;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The optional circuit breaker. It guards the API alone, since links lead to other servers. */
public final class Breaker {
    static final Breaker NONE = new Breaker(null);

    private final @Nullable CircuitBreaker circuit;

    private Breaker(@Nullable CircuitBreaker circuit) {
        this.circuit = circuit;
    }

    public static Breaker of(int failuresInARow, Duration rest, Clock clock) {
        return new Breaker(CircuitBreaker.of(
                "tfe",
                CircuitBreakerConfig.custom()
                        .slidingWindowSize(failuresInARow)
                        .minimumNumberOfCalls(failuresInARow)
                        .failureRateThreshold(100)
                        .waitDurationInOpenState(rest)
                        .permittedNumberOfCallsInHalfOpenState(1)
                        .clock(clock)
                        .build()));
    }

    Permit admit(ApiCall call) {
        CircuitBreaker guard = call.isLink() ? null : circuit;
        if (guard != null && !guard.tryAcquirePermission()) {
            throw Failures.get().circuitOpen(call.operation());
        }
        return new Permit(guard);
    }

    /** Leave for one attempt. It must be released, or a half-open circuit would wait for ever for its trial. */
    static final class Permit {
        private @Nullable CircuitBreaker circuit;

        private Permit(@Nullable CircuitBreaker circuit) {
            this.circuit = circuit;
        }

        void report(boolean healthy) {
            if (circuit != null && healthy) {
                circuit.onSuccess(0, TimeUnit.NANOSECONDS);
            } else if (circuit != null) {
                circuit.onError(0, TimeUnit.NANOSECONDS, new IOException("the server failed"));
            }
            circuit = null;
        }

        void release() {
            if (circuit != null) {
                circuit.releasePermission();
            }
        }
    }
}

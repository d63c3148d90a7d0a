package dev.waybill.tfe;

import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import okhttp3.Headers;
import okhttp3.Response;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries a call through the rate limits, the circuit breaker and its retries.
 *
 * <p>A request that the server turned away unread, with a 429, or that never left, is repeated whatever its method.
 * After a 5xx or a lost reply nobody knows what happened, so only a call that is safe to repeat is. Waiting for a rate
 * limit is bounded by time and failures are bounded by count, so that a busy server uses up no retries.
 */
final class Transport {
    private static final Logger LOG = LoggerFactory.getLogger(TfeClient.class);
    private static final Set<Integer> PASSING = Set.of(408, 500, 502, 503, 504);
    private static final int TOO_EARLY = 425;
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(100);

    private final ClientSettings settings;
    private final Wire wire;
    private final Breaker breaker;
    private final RateLimits limits;
    private final Retry retry;

    Transport(ClientSettings settings, Wire wire, Breaker breaker) {
        this.settings = settings;
        this.wire = wire;
        this.breaker = breaker;
        this.limits = new RateLimits(settings);
        this.retry = Retry.of(
                "tfe",
                RetryConfig.custom()
                        .maxAttempts(settings.maxRetries() + 1)
                        .intervalFunction(IntervalFunction.ofExponentialRandomBackoff(
                                Duration.ofMillis(500), 2, 0.25, Duration.ofSeconds(15)))
                        .build());
    }

    ApiResponse exchange(Call call) {
        try {
            return execute(call, false, (attempt, response) -> {
                attempt.end();
                return new ApiResponse(call, response.code(), response.headers(), attempt.body());
            });
        } catch (NotFoundException gone) {
            if (call.method.equals("DELETE") && gone.mayHaveTakenEffect()) {
                return new ApiResponse(call, 204, Headers.of(), new byte[0]);
            }
            throw gone;
        }
    }

    Optional<InputStream> stream(Call call) {
        return execute(call, true, (attempt, response) -> {
            Download download = new Download(attempt, response);
            if (response.code() == 204) {
                download.close();
                return Optional.empty();
            }
            return Optional.of(download);
        });
    }

    void close() {
        wire.close();
    }

    private <T> T execute(Call call, boolean streamed, BiFunction<Attempt, Response, T> result) {
        // The asynchronous context only works out each delay, which leaves the waiting to the client's sleeper.
        Retry.AsyncContext<Object> backoff = retry.asyncContext();
        Duration patience = settings.maxRateLimitWait();
        boolean uncertain = false;
        while (true) {
            Attempt attempt = new Attempt(call, streamed, settings.maxResponseBytes());
            TfeException failure;
            try {
                return result.apply(attempt, send(attempt));
            } catch (TfeException thrown) {
                failure = thrown;
            }
            attempt.end();
            uncertain |= call.writes()
                    && attempt.departed
                    && (failure instanceof ServerException || !(failure instanceof ResponseException));
            if (uncertain) {
                failure.markMayHaveTakenEffect();
            }
            Duration delay;
            if (failure instanceof RateLimitException limited) {
                delay = Collections.max(List.of(limited.retryAfter(), SHORTEST_PAUSE));
                patience = patience.minus(delay);
                if (patience.isNegative()) {
                    throw failure;
                }
                limits.pause(call, delay);
            } else {
                delay = Duration.ofMillis(isWorthRepeating(attempt, failure) ? backoff.onError(failure) : -1);
                if (delay.isNegative()) {
                    throw failure;
                }
            }
            LOG.debug("Trying again in {} ms: {}", delay.toMillis(), failure.getMessage());
            sleep(delay, failure);
        }
    }

    private Response send(Attempt attempt) {
        Call call = attempt.call;
        try {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (wire.isClosed()) {
                throw new TfeException(call.operation(), "was not sent: the client is closed. Build another.", null);
            }
            Breaker.Permit permit = breaker.admit(call);
            try {
                limits.awaitTurn(call);
                return sendAndReport(attempt, permit);
            } finally {
                permit.release();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new TfeException(call.operation(), "was interrupted.", interrupted);
        }
    }

    private Response sendAndReport(Attempt attempt, Breaker.Permit permit) throws InterruptedException {
        Call call = attempt.call;
        long start = System.nanoTime();
        Response response;
        try {
            response = wire.send(attempt);
        } catch (IOException lost) {
            report(call, permit, 0, start);
            throw attempt.failure(lost);
        }
        report(call, permit, response.code(), start);
        if (response.request().url().equals(call.url())) {
            limits.learn(call, response);
        }
        attempt.check(response);
        return response;
    }

    private void report(Call call, Breaker.Permit permit, int status, long start) {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        LOG.debug("{}: {} in {} ms", call.operation(), status == 0 ? "no reply" : status, elapsed.toMillis());
        // There a 503 means that the outputs are not ready yet, not that the server is ill.
        boolean notReady = status == 503 && call.route.endsWith("/current-state-version-outputs");
        permit.report(status != 0 && (notReady || !PASSING.contains(status)));
        settings.observer().attempted(call, status, elapsed);
    }

    private boolean isWorthRepeating(Attempt attempt, TfeException failure) {
        if (failure instanceof ResponseException refusal) {
            return refusal.status() == TOO_EARLY || (attempt.call.repeatable && PASSING.contains(refusal.status()));
        }
        return failure instanceof TransportException
                && (attempt.call.repeatable || !attempt.departed)
                && !Attempt.isUntrusted(failure.getCause())
                && !wire.isClosed();
    }

    private void sleep(Duration delay, TfeException last) {
        try {
            settings.sleeper().sleep(delay);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            TfeException failure = new TfeException(last.operation(), "was interrupted before a retry.", interrupted);
            failure.addSuppressed(last);
            if (last.mayHaveTakenEffect()) {
                failure.markMayHaveTakenEffect();
            }
            throw failure;
        }
    }
}

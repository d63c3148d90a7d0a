package dev.waybill.tfe.internal.transport;

import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.Backoff;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.RateLimitException;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.TransportException;
import dev.waybill.tfe.internal.failure.Failures;
import dev.waybill.tfe.internal.failure.Outage;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import okhttp3.Headers;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries a call through the rate limits, the circuit breaker and its retries.
 *
 * <p>A request that the server turned away unread, with a 429, or that never left, is repeated whatever its method.
 * After a 5xx or a lost reply nobody knows what happened, so only a call that is safe to repeat is. Waiting for a rate
 * limit is bounded by time and failures are bounded by count, so that a busy server uses up no retries.
 */
public final class Transport {
    private static final Logger LOG = LoggerFactory.getLogger("dev.waybill.tfe.TfeClient");

    private static final Backoff BACKOFF =
            Backoff.doubling(Duration.ofMillis(500), Duration.ofSeconds(15)).withJitter(0.25);
    private static final int REQUEST_TIMEOUT = 408;
    private static final int TOO_EARLY = 425;
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(100);

    private final ClientSettings settings;
    private final ApiBase base;
    private final Wire wire;
    private final Breaker breaker;
    private final RateLimits limits;
    private final SharedReads shared;
    private final @Nullable Reader reader;

    Transport(ClientSettings settings, ApiBase base, Wire wire, Breaker breaker) {
        this.settings = settings;
        this.base = base;
        this.wire = wire;
        this.breaker = breaker;
        this.limits = new RateLimits(settings);
        this.shared = new SharedReads(settings);
        this.reader = null;
    }

    private Transport(Transport whole, Reader reader) {
        this.settings = whole.settings;
        this.wire = whole.wire;
        this.breaker = whole.breaker;
        this.limits = whole.limits;
        this.shared = whole.shared;
        this.base = whole.base;
        this.reader = reader;
    }

    /** The same connections and limits, with the reads shared on this reader's terms. */
    public Transport readingAs(Reader reader) {
        return new Transport(this, reader);
    }

    public SharedReads shared() {
        return shared;
    }

    /** What to wait with between polls. */
    public Sleeper sleeper() {
        return reader == null ? settings.sleeper() : reader.sleeper();
    }

    public Reply exchange(ApiCall call) {
        return reader == null || wire.isClosed() ? exchangeAlone(call) : reader.exchange(call, this::exchangeAlone);
    }

    private Reply exchangeAlone(ApiCall call) {
        try {
            return execute(call, false, (attempt, response) -> {
                attempt.end();
                return new Reply(attempt.call, response.code(), response.headers(), attempt.body());
            });
        } catch (NotFoundException gone) {
            if (call.method.equals("DELETE") && gone.mayHaveTakenEffect()) {
                return new Reply(call, 204, Headers.of(), new byte[0]);
            }
            throw gone;
        }
    }

    public Optional<InputStream> stream(ApiCall call) {
        return execute(call, true, (attempt, response) -> {
            ResponseStream download = new ResponseStream(attempt, response);
            if (response.code() == 204) {
                download.close();
                return Optional.empty();
            }
            return Optional.of(download);
        });
    }

    public ClientSettings settings() {
        return settings;
    }

    public void close() {
        wire.close();
        shared.forget();
    }

    private <T> T execute(ApiCall call, boolean streamed, BiFunction<Attempt, Response, T> result) {
        return base.send(call, placed -> persist(placed, streamed, result), this::exchangeAlone);
    }

    private <T> T persist(ApiCall call, boolean streamed, BiFunction<Attempt, Response, T> result) {
        int retries = 0;
        Duration patience = settings.maxRateLimitWait();
        boolean uncertain = false;
        boolean lost = false;
        while (true) {
            Attempt attempt = new Attempt(call, streamed, settings.maxResponseBytes(), lost);
            TfeException failure;
            try {
                return result.apply(attempt, send(attempt));
            } catch (TfeException thrown) {
                failure = thrown;
            }
            attempt.end();
            lost |= failure instanceof TransportException;
            uncertain |= call.writes()
                    && attempt.departed
                    && (!(failure instanceof ResponseException refusal)
                            || refusal.status() >= 500
                            || refusal.status() == REQUEST_TIMEOUT);
            if (uncertain) {
                Failures.get().markMayHaveTakenEffect(failure);
            }
            Duration delay;
            if (failure instanceof RateLimitException limited) {
                delay = Collections.max(List.of(limited.retryAfter(), SHORTEST_PAUSE));
                patience = patience.minus(delay);
                if (patience.isNegative()) {
                    throw failure;
                }
                limits.pause(call, delay);
            } else if (isWorthRepeating(attempt, failure) && retries < settings.maxRetries()) {
                delay = BACKOFF.after(++retries);
            } else {
                throw failure;
            }
            if (delay.compareTo(call.timeLeft()) >= 0) {
                throw failure;
            }
            LOG.debug("Trying again in {} ms: {}", delay.toMillis(), failure.getMessage());
            sleep(delay, failure);
        }
    }

    private Response send(Attempt attempt) {
        ApiCall call = attempt.call;
        try {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (wire.isClosed()) {
                throw Failures.get()
                        .failed(call.operation(), "was not sent: the client is closed. Build another.", null);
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
            throw Failures.get().failed(call.operation(), "was interrupted.", interrupted);
        }
    }

    private Response sendAndReport(Attempt attempt, Breaker.Permit permit) throws InterruptedException {
        ApiCall call = attempt.call;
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
        base.learn(call, response);
        attempt.check(response);
        return response;
    }

    private void report(ApiCall call, Breaker.Permit permit, int status, long start) {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        LOG.debug("{}: {} in {} ms", call.operation(), status == 0 ? "no reply" : status, elapsed.toMillis());
        // There a 503 means that the outputs are not ready yet, not that the server is ill.
        boolean notReady = status == 503 && call.route.endsWith("/current-state-version-outputs");
        permit.report(status != 0 && (notReady || !Outage.explains(status)));
        settings.observer().attempted(call, status, elapsed);
    }

    private boolean isWorthRepeating(Attempt attempt, TfeException failure) {
        if (failure instanceof ResponseException refusal) {
            return refusal.status() == TOO_EARLY || (attempt.call.repeatable && Outage.explains(refusal.status()));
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
            TfeException failure =
                    Failures.get().failed(last.operation(), "was interrupted before a retry.", interrupted);
            failure.addSuppressed(last);
            if (last.mayHaveTakenEffect()) {
                Failures.get().markMayHaveTakenEffect(failure);
            }
            throw failure;
        }
    }
}

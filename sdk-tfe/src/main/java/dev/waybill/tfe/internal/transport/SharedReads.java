package dev.waybill.tfe.internal.transport;

import dev.waybill.core.Secret;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.internal.failure.Failures;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Lets one request answer all of a client's {@link Reader}s that ask the same with the same token. Events are put in
 * order by ticks, not by the clock, which may stand still. Thread-safe.
 */
public final class SharedReads {
    private static final Duration KEPT = Duration.ofMinutes(5);
    private static final long MOST_BYTES = 8 << 20;

    /** Roughly what a reply's headers and key take. */
    private static final int OVERHEAD = 2048;

    final ClientSettings settings;
    final Set<Reader> wakeable = ConcurrentHashMap.newKeySet();
    private final AtomicLong ticks = new AtomicLong();
    private final Map<Key, Flight> flights = new HashMap<>();

    /** The latest answer to each question, oldest first. */
    private final Map<Key, Answer> answers = new LinkedHashMap<>();

    private long bytes;

    SharedReads(ClientSettings settings) {
        this.settings = settings;
    }

    /** Has the readers that wait on this workspace or run look again now. */
    public void wake(Collection<String> ids) {
        long now = tick();
        wakeable.forEach(reader -> reader.wake(ids, now));
    }

    long tick() {
        return ticks.incrementAndGet();
    }

    /**
     * The answer to a request that is recent enough, whoever made it.
     *
     * @param witness keeps the answers apart that were given in different circumstances
     */
    Answer read(ApiCall call, String witness, Predicate<Sent> isRecent, Function<ApiCall, Reply> send) {
        // The supplier may give each thread its own token, and one must never be shown what another may read.
        Secret token = call.authenticated ? Objects.requireNonNullElseGet(call.bearer, settings.token()) : null;
        Key key = new Key(call.url(), token, witness);
        while (true) {
            Flight flight;
            boolean isOurs;
            synchronized (this) {
                dropOld();
                Answer kept = answers.get(key);
                if (kept != null && isRecent.test(kept.sent())) {
                    return kept;
                }
                isOurs = !flights.containsKey(key);
                flight = flights.computeIfAbsent(
                        key,
                        unused -> new Flight(new Sent(tick(), settings.clock().instant()), new CompletableFuture<>()));
            }
            if (isOurs) {
                return fly(key, flight, call, send);
            }
            Outcome outcome = await(flight, call);
            if (isRecent.test(flight.sent())) {
                if (outcome.failure() != null) {
                    throw outcome.failure();
                }
                if (outcome.answer() != null) {
                    return outcome.answer();
                }
            }
        }
    }

    synchronized void forget() {
        answers.clear();
        bytes = 0;
    }

    private Answer fly(Key key, Flight flight, ApiCall call, Function<ApiCall, Reply> send) {
        Outcome outcome = new Outcome(null, null);
        try {
            Answer answer = new Answer(send.apply(call), flight.sent(), tick());
            outcome = new Outcome(answer, null);
            return answer;
        } catch (TfeException failure) {
            // An interruption is this thread's alone, and leaves the others to ask for themselves.
            outcome = new Outcome(null, Thread.currentThread().isInterrupted() ? null : failure);
            throw failure;
        } finally {
            land(key, outcome.answer());
            flight.outcome().complete(outcome);
        }
    }

    private synchronized void land(Key key, @Nullable Answer answer) {
        flights.remove(key);
        Answer earlier = answers.remove(key);
        bytes += weight(answer) - weight(earlier);
        if (answer != null) {
            answers.put(key, answer);
        }
        dropOld();
    }

    private void dropOld() {
        Instant oldest = settings.clock().instant().minus(KEPT);
        for (Iterator<Answer> kept = answers.values().iterator(); kept.hasNext(); ) {
            Answer answer = kept.next();
            if (bytes <= MOST_BYTES && answer.sent().time().isAfter(oldest)) {
                return;
            }
            bytes -= weight(answer);
            kept.remove();
        }
    }

    private static long weight(@Nullable Answer answer) {
        return answer == null ? 0 : (long) OVERHEAD + answer.reply().body().length;
    }

    private static Outcome await(Flight flight, ApiCall call) {
        try {
            return flight.outcome().get(call.timeLeft().toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw Failures.get().failed(call.operation(), "was interrupted.", interrupted);
        } catch (TimeoutException | ExecutionException late) {
            throw Failures.get().unanswered(call.operation(), "got no reply before the deadline.", null);
        }
    }

    /** A moment no later than the one at which a request left. */
    record Sent(long tick, Instant time) {}

    record Answer(Reply reply, Sent sent, long receivedTick) {}

    private record Key(HttpUrl url, @Nullable Secret token, String witness) {}

    private record Flight(Sent sent, CompletableFuture<Outcome> outcome) {}

    /** Has neither if the request was given up. */
    private record Outcome(
            @Nullable Answer answer, @Nullable TfeException failure) {}
}

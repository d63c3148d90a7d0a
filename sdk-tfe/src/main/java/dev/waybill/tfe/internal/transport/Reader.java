package dev.waybill.tfe.internal.transport;

import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One caller's terms for sharing reads. It takes a reply only if the request left after its own previous reply came, or
 * after it began or was woken. So it sees what it would have seen by making those requests itself: never anything from
 * before its call, and never a step back in time. Thread-safe.
 */
public final class Reader implements AutoCloseable {
    /** Each names one version of the state, which followers read only once it is processed. */
    private static final Set<String> UNCHANGING = Set.of("/state-versions/{}/outputs", "/state-version-outputs/{}");

    /** How long a witness vouches for a reply. */
    private static final Duration WITNESSED = Duration.ofSeconds(30);

    /** What a request gets at the least, so that there is a last look at the deadline, and time to stop the run. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final SharedReads shared;
    private final Semaphore wakeUps = new Semaphore(0);

    /** The tick after which a request must have left; null if only what cannot change is shared. */
    private final @Nullable AtomicLong horizon;

    private final @Nullable Deadline deadline;
    private final String subject;
    private final String witness;

    private Reader(SharedReads shared, @Nullable AtomicLong horizon, @Nullable Duration timeout, String subject) {
        this.shared = shared;
        this.horizon = horizon;
        this.deadline = timeout == null ? null : Deadline.after(timeout, shared.settings.clock());
        this.subject = subject;
        this.witness = "";
    }

    private Reader(Reader same, String witness) {
        this.shared = same.shared;
        this.horizon = same.horizon;
        this.deadline = same.deadline;
        this.subject = same.subject;
        this.witness = witness;
    }

    /** For one who starts runs, and so makes every request itself but those for a state's outputs. */
    public static Reader forUnit(SharedReads shared, @Nullable Duration timeout) {
        return new Reader(shared, null, timeout, "");
    }

    /** For one call, which begins now and does not wait. */
    public static Reader forStep(SharedReads shared) {
        return new Reader(shared, new AtomicLong(shared.tick()), null, "");
    }

    /** For one call, which begins now and waits on the workspace or run with this id. It can be woken until closed. */
    public static Reader forWait(SharedReads shared, String id, Duration timeout) {
        Reader reader = new Reader(shared, new AtomicLong(shared.tick()), timeout, id);
        shared.wakeable.add(reader);
        return reader;
    }

    /**
     * Takes earlier replies too, of readers that had the same witness.
     *
     * @param witness something just read that changes whenever the wanted reply does
     */
    public Reader vouchedFor(String witness) {
        return new Reader(this, witness);
    }

    @Override
    public void close() {
        shared.wakeable.remove(this);
    }

    Reply exchange(ApiCall asked, Function<ApiCall, Reply> send) {
        ApiCall call = asked.copy();
        if (deadline != null) {
            call.deadline = Deadline.after(Collections.max(List.of(deadline.remaining(), GRACE)), deadline.clock());
        }
        boolean isShared = !call.writes() && (horizon != null || UNCHANGING.contains(call.route));
        if (!isShared || Thread.currentThread().isInterrupted()) {
            try {
                return send.apply(call);
            } finally {
                moveTo(shared.tick());
            }
        }
        SharedReads.Answer answer = shared.read(call, witness, recentEnough(call), send);
        moveTo(answer.receivedTick());
        return answer.reply();
    }

    Sleeper sleeper() {
        return subject.isEmpty() ? shared.settings.sleeper() : this::sleep;
    }

    /** An injected sleeper cannot be cut short, so there a wake-up only spares the next sleep. */
    private void sleep(Duration pause) throws InterruptedException {
        Sleeper sleeper = shared.settings.sleeper();
        if (sleeper.equals(Sleeper.system())) {
            boolean unused = wakeUps.tryAcquire(TimeUnit.NANOSECONDS.convert(pause), TimeUnit.NANOSECONDS);
            wakeUps.drainPermits();
        } else if (wakeUps.drainPermits() == 0) {
            sleeper.sleep(pause);
        }
    }

    void wake(Collection<String> ids, long tick) {
        if (ids.contains(subject)) {
            moveTo(tick);
            wakeUps.release();
        }
    }

    private Predicate<SharedReads.Sent> recentEnough(ApiCall call) {
        if (UNCHANGING.contains(call.route)) {
            return sent -> true;
        }
        boolean isLastLook = deadline != null && deadline.hasPassed();
        long after = horizon == null || isLastLook ? shared.tick() : horizon.get();
        Instant vouchedSince = shared.settings.clock().instant().minus(WITNESSED);
        return sent -> sent.tick() > after || (!witness.isEmpty() && sent.time().isAfter(vouchedSince));
    }

    private void moveTo(long tick) {
        if (horizon != null) {
            horizon.accumulateAndGet(tick, Math::max);
        }
    }
}

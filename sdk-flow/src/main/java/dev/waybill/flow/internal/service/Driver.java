package dev.waybill.flow.internal.service;

import dev.waybill.core.InvalidInputException;
import dev.waybill.flow.Intent;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestStatus;
import dev.waybill.flow.SubmittedRequest;
import dev.waybill.flow.internal.database.Database;
import dev.waybill.flow.internal.database.RequestKey;
import dev.waybill.flow.internal.database.RequestRow;
import dev.waybill.flow.internal.database.RequestTable;
import dev.waybill.flow.internal.database.Term;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Steps one Promise's requests for as long as this replica holds the term. When each is due is kept in memory alone. */
public final class Driver {
    private static final Logger LOG = LoggerFactory.getLogger(Driver.class);
    private static final Duration TICK = Duration.ofMillis(50);
    private static final Duration LOOK = Duration.ofMillis(250);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    /** How long the push of a replica that has been replaced is given to land. */
    private static final Duration STRAY_PUSH = Duration.ofSeconds(5);

    /** How long a stored message may lag while nothing else changes. Each new status of a run would be a write for every request in it. */
    private static final Duration STALE_MESSAGE = Duration.ofSeconds(30);

    private record Due(Instant time, boolean onWake) {
        static final Due NOW = new Due(Instant.EPOCH, false);
    }

    private final String promise;
    private final Function<Intent, RequestStatus> step;
    private final Runnable wakeFlow;
    private final Database database;
    private final Consumer<SubmittedRequest> listener;
    private final AtomicBoolean nudged = new AtomicBoolean();
    private final CountDownLatch stopped = new CountDownLatch(1);

    public Driver(
            String promise,
            Function<Intent, RequestStatus> step,
            Runnable wakeFlow,
            Database database,
            Consumer<SubmittedRequest> listener) {
        this.promise = promise;
        this.step = step;
        this.wakeFlow = wakeFlow;
        this.database = database;
        this.listener = listener;
    }

    /** Spares a change that was made on this replica the wait for the next look at the table. */
    public void nudge() {
        nudged.set(true);
    }

    public void wake() {
        Term.wake(database, promise);
        nudge();
    }

    String promise() {
        return promise;
    }

    void stop() {
        stopped.countDown();
    }

    /** Returns once the service stops or the term has ended, and the steps under way have too. */
    void drive(Executor steps) {
        if (stopped.getCount() > 0) {
            try {
                new Turn(Term.begin(database, promise), steps).run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private final class Turn {
        private final Term term;
        private final Executor steps;
        private final Map<RequestKey, Due> agenda = new ConcurrentHashMap<>();
        private final Set<RequestKey> stepping = ConcurrentHashMap.newKeySet();

        /** The revision of each request whose push may be on its way. */
        private final Map<RequestKey, String> pushing = new ConcurrentHashMap<>();

        private final Map<RequestKey, Instant> savedAt = new ConcurrentHashMap<>();

        private volatile boolean over;
        private volatile long wakes;

        Turn(Term term, Executor steps) {
            this.term = term;
            this.steps = steps;
        }

        void run() throws InterruptedException {
            term.active().forEach(key -> agenda.put(key, Due.NOW));
            boolean inTerm = true;
            try {
                Instant nextLook = Instant.EPOCH;
                while (inTerm && !stopped.await(TICK.toMillis(), TimeUnit.MILLISECONDS)) {
                    Instant now = Instant.now();
                    if (nudged.getAndSet(false) || now.isAfter(nextLook)) {
                        nextLook = now.plus(LOOK);
                        inTerm = look();
                    }
                    startDueSteps(now);
                }
            } finally {
                over = true;
                while (!stepping.isEmpty()) {
                    Thread.sleep(TICK.toMillis());
                }
            }
            if (!inTerm) {
                makeUpForStrayPushes();
            }
        }

        /** Returns whether the term still holds. */
        private boolean look() {
            Optional<Long> latest = term.wakes();
            if (latest.isPresent() && latest.get() != wakes) {
                // In this order, so that a step which begins with the new count finds the flow awake.
                wakeFlow.run();
                wakes = latest.get();
                agenda.replaceAll((key, due) -> due.onWake() ? Due.NOW : due);
            }
            term.fresh().stream().filter(key -> !stepping.contains(key)).forEach(key -> agenda.put(key, Due.NOW));
            return latest.isPresent();
        }

        private void startDueSteps(Instant now) {
            agenda.forEach((key, due) -> {
                if (!due.time().isAfter(now) && stepping.add(key)) {
                    agenda.remove(key);
                    steps.execute(() -> attempt(key));
                }
            });
        }

        private void attempt(RequestKey key) {
            try {
                if (!over) {
                    term.read(key).ifPresent(this::advance);
                }
            } catch (RuntimeException | Error failure) {
                LOG.warn("A step of {} failed, and will be taken again", key, failure);
                agenda.put(key, new Due(Instant.now().plus(AFTER_FAILURE), false));
            } finally {
                stepping.remove(key);
            }
        }

        private void advance(RequestRow row) {
            boolean mayPush = row.status().phase().equals(RequestPhase.COMMITTING);
            if (mayPush) {
                pushing.put(row.key(), row.revision());
            }
            long wakesBefore = wakes;
            RequestStatus status = statusAfterStep(row);
            boolean changed = !status.toValue().equals(row.status().toValue());
            // Most steps only find that the wait goes on.
            boolean worthSaving =
                    row.fresh() || !status.checkpoint().equals(row.progress()) || (changed && !canLag(row, status));
            Term.Saved saved = worthSaving ? save(row, status) : Term.Saved.WHOLE;
            if (saved == Term.Saved.WHOLE) {
                RequestPhase phase = status.phase();
                if (!phase.equals(RequestPhase.COMMITTING)) {
                    pushing.remove(row.key());
                }
                boolean onWake = List.of(RequestPhase.RUNNING, RequestPhase.BLOCKED, RequestPhase.AWAITING_APPROVAL)
                        .contains(phase);
                status.retryAfter()
                        .ifPresent(pause ->
                                agenda.put(row.key(), new Due(Instant.now().plus(pause), onWake)));
                // A wake during the step found the request off the agenda.
                if (onWake && wakes != wakesBefore) {
                    agenda.replace(row.key(), Due.NOW);
                }
                if (changed && worthSaving) {
                    tell(SubmittedRequest.of(promise, row.request(), status));
                }
            }
        }

        private boolean canLag(RequestRow row, RequestStatus status) {
            Instant limit = savedAt.getOrDefault(row.key(), Instant.EPOCH).plus(STALE_MESSAGE);
            return status.phase().equals(row.status().phase())
                    && List.of(RequestPhase.CHECKING, RequestPhase.RUNNING).contains(status.phase())
                    && Instant.now().plus(status.retryAfter().orElseThrow()).isBefore(limit);
        }

        private Term.Saved save(RequestRow row, RequestStatus status) {
            savedAt.compute(row.key(), (key, before) -> status.phase().isFinal() ? null : Instant.now());
            return term.save(row, status);
        }

        private RequestStatus statusAfterStep(RequestRow row) {
            try {
                return step.apply(row.intent());
            } catch (InvalidInputException unreadableProgress) {
                return RequestStatus.builder(RequestPhase.FAILED)
                        .message(String.valueOf(unreadableProgress.getMessage()))
                        .build();
            }
        }

        private void tell(SubmittedRequest change) {
            try {
                listener.accept(change);
            } catch (RuntimeException failure) {
                LOG.warn("The listener failed on {}", change, failure);
            }
        }

        /**
         * The store refuses this replica's late push if its successor has changed the request there. It cannot if the
         * successor had nothing to change, as when it deleted a request that was not committed yet.
         */
        private void makeUpForStrayPushes() throws InterruptedException {
            if (!pushing.isEmpty()) {
                boolean unused = stopped.await(STRAY_PUSH.toMillis(), TimeUnit.MILLISECONDS);
                RequestTable requests = new RequestTable(database);
                pushing.forEach((key, revision) -> {
                    if (requests.find(key)
                            .filter(row -> row.revision().equals(revision))
                            .isEmpty()) {
                        requests.redo(key);
                    }
                });
            }
        }
    }
}

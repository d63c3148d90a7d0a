package dev.waybill.terraform.internal.reconcile;

import dev.waybill.core.Source;
import dev.waybill.core.WaybillException;
import dev.waybill.terraform.OutputSink;
import dev.waybill.terraform.internal.stepping.Workers;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads of the reconcile loop. One thread drives: it starts a worker for whatever the schedule allows, tells the
 * listener, and sleeps until something changes. Units, sources, the sink and the listener are called outside the lock.
 */
public final class ReconcileDriver {
    /** Stands for a caller that has not asked for outputs. */
    public static final OutputSink NO_SINK = (unit, outputs) -> {};

    private static final Logger LOG = LoggerFactory.getLogger("dev.waybill.terraform.Reconciler");
    private static final String WORKER_NAME = "waybill-reconcile-";

    // The clock may jump, or be a test's, so it is read again at least this often.
    private static final Duration LONGEST_SLEEP = Workers.RELIEF_INTERVAL;

    private final ReconcileSchedule schedule;
    private final Clock clock;
    private final OutputPublisher publisher;
    private final Consumer<Snapshot> listener;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private volatile Workers workers = new Workers(WORKER_NAME);
    private boolean driving;
    private @Nullable Thread background;
    private boolean closed;

    public ReconcileDriver(ReconcileSchedule schedule, Clock clock, OutputSink sink, Consumer<Snapshot> listener) {
        this.schedule = schedule;
        this.clock = clock;
        this.publisher = new OutputPublisher(sink);
        this.listener = listener;
    }

    public <T> T read(Supplier<T> reading) {
        lock.lock();
        try {
            return reading.get();
        } finally {
            lock.unlock();
        }
    }

    /** Carries out a caller's command, and has the driver look again. */
    public void command(Runnable command) {
        change(() -> {
            if (closed) {
                throw new WaybillException("The reconciler is closed; build a new one");
            }
            command.run();
        });
    }

    public void start() {
        command(() -> {
            takeTheWheel();
            background = new Thread(() -> drive(null), "waybill-reconciler");
            background.setDaemon(false);
            background.start();
        });
    }

    public void runDue(Instant cutoff) {
        command(this::takeTheWheel);
        drive(cutoff);
        if (Thread.currentThread().isInterrupted()) {
            throw new WaybillException("Reconciling was interrupted; the units that were running have stopped");
        }
    }

    public void close() {
        change(() -> closed = true);
        Thread driver = read(() -> background);
        // The driver waits for the workers, so a sink or unit that closes the reconciler must not wait for it in turn.
        if (!workers.isCurrentThread()) {
            stopWorkers(driver == null ? new Thread[0] : new Thread[] {driver});
        }
    }

    private void stopWorkers(Thread... others) {
        Duration timeout = read(schedule::stopTimeout);
        if (!workers.stop(timeout, others)) {
            LOG.warn(
                    "A unit, source, sink or listener did not stop within {} of its interruption, and is left working",
                    timeout);
        }
    }

    private void takeTheWheel() {
        if (driving) {
            throw new WaybillException(
                    "The reconciler is already running; use either start() once, or runDue() from one thread");
        }
        driving = true;
        workers = new Workers(WORKER_NAME);
    }

    /** With a cutoff, ignores later timers and ends when nothing is left to do. */
    private void drive(@Nullable Instant cutoff) {
        try {
            List<Snapshot> news = new ArrayList<>();
            while (advance(cutoff, news)) {
                news.forEach(this::report);
                news.clear();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stopWorkers();
            change(() -> driving = false);
        }
    }

    /** Starts work until there is news for the listener; false when it is time to stop. */
    private boolean advance(@Nullable Instant cutoff, List<Snapshot> news) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (!closed) {
                Instant now = cutoff == null ? clock.instant() : cutoff;
                schedule.claimSources(now).forEach(source -> workers.start("watch", () -> watch(source)));
                schedule.claimUnits(now)
                        .forEach(entry ->
                                workers.startFor(schedule.unitOf(entry), entry.name, () -> attempt(entry, now)));
                workers.relieve();
                collectNews(now, news);
                if (!news.isEmpty()) {
                    return true;
                }
                if (cutoff != null && schedule.isIdle()) {
                    return false;
                }
                Duration sleep = schedule.nextTimer(now)
                        .map(timer -> Duration.between(now, timer))
                        .filter(wait -> cutoff == null && wait.compareTo(LONGEST_SLEEP) < 0)
                        .orElse(LONGEST_SLEEP);
                changed.await(sleep.toNanos(), TimeUnit.NANOSECONDS);
            }
            return false;
        } finally {
            lock.unlock();
        }
    }

    private void collectNews(Instant now, List<Snapshot> news) {
        for (ReconcileEntry entry : schedule.entries()) {
            Snapshot status = schedule.status(entry, now);
            if (status.isNewsAfter(entry.reported)) {
                entry.reported = status;
                news.add(status);
            }
        }
    }

    private void report(Snapshot status) {
        LOG.debug("{}", status);
        try {
            listener.accept(status);
        } catch (RuntimeException e) {
            LOG.warn("The status listener failed for unit {}", status.unit(), e);
        }
    }

    private void watch(Source source) {
        try {
            ask(source);
        } finally {
            change(() -> schedule.release(source));
        }
    }

    private void attempt(ReconcileEntry entry, Instant claimedAt) {
        read(() -> schedule.sourcesToAskBefore(entry)).forEach(this::ask);
        Optional<ReconcileAttempt> attempt = read(() ->
                closed || Thread.currentThread().isInterrupted() ? Optional.empty() : schedule.begin(entry, claimedAt));
        attempt.ifPresentOrElse(
                begun -> begun.run(
                        workers,
                        publisher,
                        result -> change(() -> {
                            schedule.finish(begun, result, clock.instant());
                            schedule.release(entry);
                        })),
                () -> change(() -> schedule.release(entry)));
    }

    private void ask(Source source) {
        try {
            Optional<String> revision = source.revision();
            change(() -> schedule.observe(source, revision, null, clock.instant()));
        } catch (Throwable e) {
            // A unit that needs the source fails by itself, and one that does not should not be held up.
            String problem = e instanceof WaybillException ? e.getMessage() : e.toString();
            change(() -> schedule.observe(source, Optional.empty(), problem, clock.instant()));
        }
    }

    private void change(Runnable change) {
        lock.lock();
        try {
            change.run();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }
}

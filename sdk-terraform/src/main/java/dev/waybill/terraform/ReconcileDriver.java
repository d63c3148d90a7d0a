package dev.waybill.terraform;

import dev.waybill.core.Source;
import dev.waybill.core.WaybillException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads of a {@link Reconciler}. One thread drives: it starts a worker for whatever the schedule allows, tells the
 * listener, and sleeps until something changes. Units, sources, the sink and the listener are called outside the lock.
 */
final class ReconcileDriver {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);

    // The clock may jump, or be a test's, so it is read again at least this often.
    private static final Duration LONGEST_SLEEP = Duration.ofSeconds(1);

    private final ReconcileSchedule schedule;
    private final Clock clock;
    private final OutputPublisher publisher;
    private final Consumer<ReconcileStatus> listener;
    private final Object progressLock = new Object();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final List<Thread> workers = new ArrayList<>();
    private final Set<Thread> interrupted = new HashSet<>();
    private boolean driving;
    private @Nullable Thread background;
    private boolean closed;

    ReconcileDriver(ReconcileSchedule schedule, Clock clock, OutputSink sink, Consumer<ReconcileStatus> listener) {
        this.schedule = schedule;
        this.clock = clock;
        this.publisher = new OutputPublisher(sink);
        this.listener = listener;
    }

    <T> T read(Supplier<T> reading) {
        lock.lock();
        try {
            return reading.get();
        } finally {
            lock.unlock();
        }
    }

    /** Carries out a caller's command, and has the driver look again. */
    void command(Runnable command) {
        change(() -> {
            if (closed) {
                throw new WaybillException("The reconciler is closed; build a new one");
            }
            command.run();
        });
    }

    void start() {
        command(() -> {
            takeTheWheel();
            background = new Thread(() -> drive(null), "waybill-reconciler");
            background.setDaemon(false);
            background.start();
        });
    }

    void runDue(Instant cutoff) {
        command(this::takeTheWheel);
        drive(cutoff);
        if (Thread.currentThread().isInterrupted()) {
            throw new WaybillException("Reconciling was interrupted; the units that were running have stopped");
        }
    }

    void close() {
        change(() -> closed = true);
        Thread driver = read(() -> background);
        boolean calledByWorker = read(() -> workers.contains(Thread.currentThread()));
        // The driver waits for the workers, so a sink or unit that closes the reconciler must not wait for it in turn.
        if (!calledByWorker) {
            stopWorkers();
            if (driver != null) {
                Threads.awaitEnd(driver);
            }
        }
    }

    private void takeTheWheel() {
        if (driving) {
            throw new WaybillException(
                    "The reconciler is already running; use either start() once, or runDue() from one thread");
        }
        driving = true;
    }

    /** With a cutoff, ignores later timers and ends when nothing is left to do. */
    private void drive(@Nullable Instant cutoff) {
        try {
            List<ReconcileStatus> news = new ArrayList<>();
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
    private boolean advance(@Nullable Instant cutoff, List<ReconcileStatus> news) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (!closed) {
                Instant now = cutoff == null ? clock.instant() : cutoff;
                schedule.claimSources(now).forEach(source -> spawn("watch", () -> watch(source)));
                schedule.claimUnits(now).forEach(entry -> spawn(entry.name, () -> attempt(entry, now)));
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

    private void collectNews(Instant now, List<ReconcileStatus> news) {
        for (ReconcileEntry entry : schedule.entries()) {
            ReconcileStatus status = schedule.status(entry, now);
            if (status.isNewsAfter(entry.reported)) {
                entry.reported = status;
                news.add(status);
            }
        }
    }

    private void report(ReconcileStatus status) {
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
        Optional<UnitResult> result = attempt.map(begun -> begun.run(publisher, progressLock));
        change(() -> {
            result.ifPresent(ended -> schedule.finish(attempt.orElseThrow(), ended, clock.instant()));
            schedule.release(entry);
        });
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

    private void spawn(String name, Runnable work) {
        workers.removeIf(worker -> !worker.isAlive());
        Thread worker = new Thread(work, "waybill-reconcile-" + name);
        workers.add(worker);
        worker.start();
    }

    /** Interrupts each worker once, however many callers stop them, because Terraform aborts on a second signal. */
    private void stopWorkers() {
        List<Thread> stopping = read(() -> {
            workers.stream().filter(interrupted::add).forEach(Thread::interrupt);
            interrupted.retainAll(workers);
            return List.copyOf(workers);
        });
        stopping.forEach(Threads::awaitEnd);
    }
}

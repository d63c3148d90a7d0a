package dev.waybill.terraform.internal.stepping;

import dev.waybill.core.internal.Deadline;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The threads that work on units. A unit that has only {@code run} gets one to itself. Those with steps share a few, and
 * hold none between steps. The owner limits how many units are under way. Thread-safe, and spent once stopped.
 */
public final class Workers {
    /** The owner calls {@link #relieve} at least this often. */
    public static final Duration RELIEF_INTERVAL = Duration.ofSeconds(1);

    private static final int SHARED_THREADS = 4;
    private static final Duration LONGEST_STALL = Duration.ofSeconds(2);

    private final String prefix;
    private final Object progressLock = new Object();
    private final List<Thread> ownThreads = new CopyOnWriteArrayList<>();
    private final List<Thread> sharedThreads = new CopyOnWriteArrayList<>();
    private final ScheduledThreadPoolExecutor shared;
    private final Set<Runnable> waiting = new HashSet<>();
    private volatile long lastProgress = System.nanoTime();
    private @Nullable Deadline stopping;

    /** The prefix starts each thread's name. */
    public Workers(String prefix) {
        this.prefix = prefix;
        shared = new ScheduledThreadPoolExecutor(SHARED_THREADS, work -> newThread(sharedThreads, "steps", work));
    }

    /** Does work that blocks, on a thread of its own. */
    public void start(String label, Runnable work) {
        newThread(ownThreads, label, work).start();
    }

    /** Does work that leads to a {@link #call} of this unit, on the kind of thread that suits the unit. */
    public void startFor(Unit unit, String label, Runnable work) {
        if (!UnitCall.hasSteps(unit) || !schedule(work, Duration.ZERO)) {
            start(label, work);
        }
    }

    /**
     * Takes a request's first step on this thread, which is a worker, and any others later. Progress is named after the
     * unit, and reported one event at a time across all units.
     *
     * @param passed outputs of dependencies, which win over the request's own inputs
     * @param ended is given the result once, on a worker, whatever the unit throws
     */
    public void call(String name, Unit unit, UnitRequest request, Inputs passed, Consumer<UnitResult> ended) {
        Inputs inputs = Inputs.builder().putAll(request.inputs()).putAll(passed).build();
        advance(new UnitCall(name, unit, request.withInputs(inputs), progressLock, ended));
    }

    /**
     * Doubles the shared threads if all have stalled, and lets spare ones go. A step may block after all, as that of a
     * wrapper around a CLI unit does, and must not hold up the other units.
     */
    public synchronized void relieve() {
        int size = shared.getCorePoolSize();
        int busy = shared.getActiveCount();
        boolean stalled = busy >= size && System.nanoTime() - lastProgress > LONGEST_STALL.toNanos();
        shared.setCorePoolSize(stalled ? 2 * size : Math.max(SHARED_THREADS, Math.min(size, busy + 1)));
    }

    public boolean isCurrentThread() {
        return ownThreads.contains(Thread.currentThread()) || sharedThreads.contains(Thread.currentThread());
    }

    /**
     * Interrupts all work, and waits for it to end, keeping any interrupt of the caller for afterwards: an interrupted
     * unit needs time to save its state and release its lock.
     *
     * @param timeout counts from the first call, so that two who stop the workers do not wait twice
     * @param others further threads to wait for
     * @return false if a thread was still working when the time was up
     */
    public boolean stop(Duration timeout, Thread... others) {
        Deadline deadline = interruptOnce(timeout);
        return Stream.of(ownThreads, sharedThreads, List.of(others))
                .flatMap(List::stream)
                .allMatch(thread -> awaitEnd(thread, deadline));
    }

    /** Waits for a thread other than the caller's, whatever interrupts the caller. */
    private static boolean awaitEnd(Thread thread, Deadline deadline) {
        if (thread.equals(Thread.currentThread())) {
            return true;
        }
        boolean interrupted = false;
        while (thread.isAlive() && !deadline.hasPassed()) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, TimeUnit.NANOSECONDS.convert(deadline.remaining()));
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }

    /** Once however many callers stop them, because Terraform aborts on a second signal. */
    private synchronized Deadline interruptOnce(Duration timeout) {
        if (stopping != null) {
            return stopping;
        }
        stopping = Deadline.after(timeout, InstantSource.system());
        shared.shutdownNow();
        ownThreads.forEach(Thread::interrupt);
        List<Runnable> left = List.copyOf(waiting);
        waiting.clear();
        if (!left.isEmpty()) {
            start("steps", () -> left.forEach(Workers::runInterrupted));
        }
        return stopping;
    }

    private void advance(UnitCall call) {
        Runnable next = () -> advance(call);
        call.advance().ifPresent(pause -> {
            if (Thread.currentThread().isInterrupted() || !schedule(next, pause)) {
                runInterrupted(next);
            }
        });
    }

    private static void runInterrupted(Runnable work) {
        Thread.currentThread().interrupt();
        work.run();
    }

    /** False if the workers have been stopped. */
    @SuppressWarnings("FutureReturnValueIgnored") // The work reports its own failures.
    private synchronized boolean schedule(Runnable work, Duration pause) {
        if (stopping == null) {
            waiting.add(work);
            shared.schedule(() -> take(work), TimeUnit.NANOSECONDS.convert(pause), TimeUnit.NANOSECONDS);
        }
        return stopping == null;
    }

    private void take(Runnable work) {
        synchronized (this) {
            if (!waiting.remove(work)) {
                return;
            }
        }
        lastProgress = System.nanoTime();
        work.run();
    }

    private Thread newThread(List<Thread> threads, String label, Runnable work) {
        threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread thread = new Thread(work, prefix + label);
        threads.add(thread);
        return thread;
    }
}

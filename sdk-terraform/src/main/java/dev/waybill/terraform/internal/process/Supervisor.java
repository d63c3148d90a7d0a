package dev.waybill.terraform.internal.process;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Deadline;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Knows an engine's running operations, and stops them in good order when the engine closes or the JVM exits. */
public final class Supervisor {
    /** Time for an operation to tidy up after its child has had the whole grace period. */
    private static final Duration TIDYING = Duration.ofSeconds(10);

    private static final long PAUSE_MILLIS = 50;

    private final Clock clock;
    private final Duration gracePeriod;
    private final Set<Watch> running = ConcurrentHashMap.newKeySet();
    private boolean closed;

    public Supervisor(Clock clock, Duration gracePeriod) {
        this.clock = clock;
        this.gracePeriod = gracePeriod;
    }

    /** Starts watching an operation of the calling thread, which must close the result. */
    public synchronized Watch watch(Duration timeout) {
        if (closed) {
            throw new WaybillException("The CliEngine is closed. Build another to run more units.");
        }
        Watch watch = new Watch(timeout);
        try {
            Runtime.getRuntime().addShutdownHook(watch.shutdownHook);
        } catch (IllegalStateException e) {
            throw new WaybillException("Terraform was not started, because the JVM is shutting down.", e);
        }
        running.add(watch);
        return watch;
    }

    /** Refuses new operations, stops the running ones and waits for them. */
    public void close() {
        synchronized (this) {
            closed = true;
        }
        running.forEach(watch -> watch.request(Stop.ENGINE_CLOSED));
        running.forEach(Watch::awaitEnd);
    }

    /** Why an operation ends early. */
    public enum Stop {
        INTERRUPTED,
        DEADLINE,
        ENGINE_CLOSED,
        JVM_SHUTDOWN
    }

    /** One operation's view of the reasons to stop. */
    public final class Watch implements AutoCloseable {
        private final Deadline deadline;
        private final CountDownLatch ended = new CountDownLatch(1);
        private final Thread owner = Thread.currentThread();
        private final Thread shutdownHook = new Thread(this::onShutdown, "waybill-cli-shutdown");
        private Optional<Stop> stop = Optional.empty();
        private boolean interrupted;
        private boolean hasStartedChild;

        private Watch(Duration timeout) {
            deadline = Deadline.after(timeout, clock);
        }

        /**
         * The first reason to stop, if any. It takes over the thread's interrupt, so that files can still be written
         * while tidying up; {@link #close()} gives it back.
         */
        public synchronized Optional<Stop> stop() {
            if (Thread.interrupted()) {
                noteInterrupt();
            }
            if (deadline.hasPassed()) {
                request(Stop.DEADLINE);
            }
            return stop;
        }

        /** Sleeps briefly, and returns whether the operation may go on. */
        public boolean pause() {
            try {
                Thread.sleep(PAUSE_MILLIS);
            } catch (InterruptedException e) {
                noteInterrupt();
            }
            return stop().isEmpty();
        }

        public synchronized void noteInterrupt() {
            interrupted = true;
            request(Stop.INTERRUPTED);
        }

        /** False when the operation must stop instead. */
        synchronized boolean mayStartChild() {
            boolean may = stop().isEmpty();
            hasStartedChild |= may;
            return may;
        }

        Duration gracePeriod() {
            return gracePeriod;
        }

        private synchronized void request(Stop reason) {
            stop = stop.or(() -> Optional.of(reason));
        }

        private synchronized boolean isWorthWaitingFor() {
            return hasStartedChild && !owner.equals(Thread.currentThread());
        }

        private void onShutdown() {
            request(Stop.JVM_SHUTDOWN);
            awaitEnd();
        }

        private void awaitEnd() {
            try {
                if (isWorthWaitingFor()) {
                    boolean unused = ended.await(gracePeriod.plus(TIDYING).toMillis(), TimeUnit.MILLISECONDS);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public synchronized void close() {
            running.remove(this);
            ended.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(shutdownHook);
            } catch (IllegalStateException expected) {
                // The JVM is exiting, and the hook has just been released.
            }
            if (interrupted) {
                owner.interrupt();
            }
        }
    }
}

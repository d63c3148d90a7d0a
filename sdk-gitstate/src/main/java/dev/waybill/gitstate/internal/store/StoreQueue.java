package dev.waybill.gitstate.internal.store;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.WaybillException;
import dev.waybill.gitstate.DeliveryRefusedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A store's bounded queue, and the one thread that works through it. Thread-safe. */
public final class StoreQueue implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StoreQueue.class);

    private final String name;
    private final Backend backend;
    private final Duration timeout;
    private final int capacity;
    private final Semaphore room;
    private final Thread thread;
    /** Completes callers' futures, so that their callbacks may block on the store. It starts threads only when used. */
    private final ForkJoinPool callbacks = new ForkJoinPool(2);

    private final List<Job<?>> arrived = new ArrayList<>();
    private boolean closed;

    /** The jobs of the attempt under way, if there is one. */
    private List<Job<?>> underWay = List.of();

    private boolean stopping;

    /** {@code medium} names what holds the files. {@code timeout} is for each call. */
    public StoreQueue(String medium, Backend backend, Duration timeout, int capacity) {
        this.name = "state store on " + medium;
        this.backend = backend;
        this.timeout = timeout;
        this.capacity = capacity;
        this.room = new Semaphore(capacity, true);
        this.thread = new Thread(this::work, "waybill-git-store");
        thread.setDaemon(true);
    }

    /** Waits for room in the queue, then for the operation. */
    public <T> T call(Function<StoreCall, CompletableFuture<T>> operation) {
        StoreCall call = new StoreCall(name, timeout);
        try {
            if (!room.tryAcquire(call.nanosLeft(), TimeUnit.NANOSECONDS)) {
                throw call.timedOut(false);
            }
        } catch (InterruptedException e) {
            throw call.interrupted(e);
        }
        return call.await(start(call, operation));
    }

    /** Never waits, and never throws. Cancelling the future drops the operation unless it has been staged. */
    public <T> CompletableFuture<T> callAsync(Function<StoreCall, CompletableFuture<T>> operation) {
        if (!room.tryAcquire()) {
            return CompletableFuture.failedFuture(API.refusal(
                    DeliveryRefusedException.Reason.QUEUE_FULL,
                    "The " + name + " has " + capacity
                            + " calls waiting. Let some finish, or raise its queueCapacity."));
        }
        StoreCall call = new StoreCall(name, timeout);
        CompletableFuture<T> result = new CompletableFuture<>();
        Futures.whenDone(result, call::abandon);
        CompletableFuture<T> inner = start(call, operation);
        CompletableFuture<Boolean> alarm = Futures.alarm(
                call.nanosLeft(), () -> handOver(() -> result.completeExceptionally(call.timedOut(true))));
        Futures.whenDone(inner, () -> {
            alarm.complete(true);
            handOver(() -> Futures.copy(inner, result));
        });
        return result;
    }

    private void handOver(Runnable completion) {
        try {
            callbacks.execute(completion);
        } catch (RejectedExecutionException afterClose) {
            completion.run();
        }
    }

    private <T> CompletableFuture<T> start(StoreCall call, Function<StoreCall, CompletableFuture<T>> operation) {
        return CompletableFuture.completedFuture(call)
                .thenCompose(operation)
                .whenComplete((value, failure) -> room.release());
    }

    /** Adds a step of an operation that already has room. */
    public synchronized <T> CompletableFuture<T> add(Job<T> job) {
        if (closed) {
            job.fail(new WaybillException("The " + name + " is closed. Build another."));
        } else {
            arrived.add(job);
            if (thread.getState() == Thread.State.NEW) {
                thread.start();
            }
            notifyAll();
        }
        return job.result();
    }

    /** False once the queue is closed and nothing is left. */
    private synchronized boolean takeArrivals(List<Job<?>> jobs) throws InterruptedException {
        while (jobs.isEmpty() && arrived.isEmpty() && !closed) {
            wait();
        }
        jobs.addAll(arrived);
        arrived.clear();
        return !jobs.isEmpty();
    }

    private void work() {
        List<Job<?>> jobs = new ArrayList<>();
        try (backend) {
            while (takeArrivals(jobs)) {
                attemptInTime(List.copyOf(jobs));
                jobs.forEach(Job::failIfOver);
                jobs.removeIf(Job::isDone);
            }
        } catch (InterruptedException e) {
            LOG.debug("The {} stopped before its queue was empty", name);
        } finally {
            synchronized (this) {
                closed = true;
                jobs.addAll(arrived);
            }
            jobs.forEach(job -> job.fail(new WaybillException(
                    "The " + name + " was closed first. A change may have landed; repeating the call is safe.")));
        }
    }

    /** An attempt that nobody waits for any longer is interrupted, so that one stalled transfer holds up no later call. */
    private void attemptInTime(List<Job<?>> jobs) throws InterruptedException {
        synchronized (this) {
            underWay = jobs;
        }
        long longest = jobs.stream().mapToLong(Job::nanosLeft).max().orElseThrow();
        CompletableFuture<Boolean> alarm = Futures.alarm(longest, () -> cutShort(jobs));
        try {
            attempt(jobs);
        } catch (InterruptedException e) {
            LOG.debug("An attempt of the {} was interrupted", name);
        }
        alarm.complete(true);
        synchronized (this) {
            underWay = List.of();
            Thread.interrupted(); // An interrupt from cutShort was for this attempt alone.
            if (stopping) {
                throw new InterruptedException();
            }
        }
    }

    private void cutShort(List<Job<?>> jobs) {
        jobs.forEach(Job::timeOutUnderWay);
        synchronized (this) {
            if (underWay.equals(jobs)) {
                thread.interrupt();
            }
        }
    }

    private synchronized void stop() {
        stopping = true;
        thread.interrupt();
    }

    /** Whatever goes wrong, running out of memory included, the callers hear of it and the store carries on. */
    private void attempt(List<Job<?>> jobs) throws InterruptedException {
        try {
            backend.attempt(jobs);
        } catch (RuntimeException | Error e) {
            backend.close();
            WaybillException failure = new WaybillException(
                    "The " + name + " failed: " + e + ". A change may have landed; repeating the call is safe.", e);
            jobs.forEach(job -> job.fail(failure));
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            long patience = Math.max(1, timeout.toMillis());
            thread.join(patience);
            stop();
            thread.join(patience);
            callbacks.shutdown();
            if (!callbacks.equals(ForkJoinTask.getPool())) {
                callbacks.awaitTermination(patience, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            stop();
            callbacks.shutdown();
            Thread.currentThread().interrupt();
        }
    }
}

package dev.waybill.tfe.sync;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Keeps one {@link TfeSync}'s threads from applying two plans with a store that has no guard of its own. Whether two
 * stores hold one state cannot be seen, so plans for namesakes wait for each other, and a state that has changed
 * meanwhile tells. Thread-safe.
 */
final class Turns {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Map<List<String>, Thread> holders = new HashMap<>();

    /** Returns empty if the turn did not come in time, or the thread was interrupted. */
    <T> Optional<T> alone(SyncSpec spec, Supplier<T> work) {
        List<String> object = List.of(spec.kind(), spec.organization(), spec.name());
        if (!take(object)) {
            return Optional.empty();
        }
        try {
            return Optional.of(work.get());
        } finally {
            release(object);
        }
    }

    private synchronized boolean take(List<String> object) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (!holders.computeIfAbsent(object, free -> Thread.currentThread()).equals(Thread.currentThread())) {
            long left = end - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
        return true;
    }

    private synchronized void release(List<String> object) {
        holders.remove(object, Thread.currentThread());
        notifyAll();
    }
}

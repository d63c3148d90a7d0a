package dev.waybill.core.internal;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Pauses that grow from the first to the longest. It counts nothing, so it can be shared.
 *
 * @param growth what each pause is multiplied by
 * @param jitter the share of a pause, from 0 to 1, by which chance shortens or lengthens it
 */
public record Backoff(Duration first, Duration longest, double growth, double jitter) {
    public static Backoff doubling(Duration first, Duration longest) {
        return new Backoff(first, longest, 2, 0);
    }

    public Backoff withJitter(double share) {
        return new Backoff(first, longest, growth, share);
    }

    /** The pause after this many attempts in a row, counted from 1. Never above the longest. */
    public Duration after(int attempts) {
        double chance = 1 + jitter * ThreadLocalRandom.current().nextDouble(-1, 1);
        double nanos = first.toNanos() * Math.pow(growth, Math.max(attempts, 1) - 1) * chance;
        return nanos < longest.toNanos() ? Duration.ofNanos((long) nanos) : longest;
    }
}

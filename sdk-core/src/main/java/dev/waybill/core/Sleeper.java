package dev.waybill.core;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How a client waits. Replace it, together with the client's {@link java.time.Clock}, to control time in a test. */
@FunctionalInterface
public interface Sleeper {
    /** Waits for the duration, and not at all if it is zero or less. May be called from several threads at once. */
    void sleep(Duration duration) throws InterruptedException;

    /** Really sleeps. */
    static Sleeper system() {
        return duration -> TimeUnit.NANOSECONDS.sleep(TimeUnit.NANOSECONDS.convert(duration));
    }
}

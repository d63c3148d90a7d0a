package dev.waybill.tfe.internal.transport;

import java.time.Duration;

/** Hears of every attempt at a request. */
@FunctionalInterface
public interface RequestObserver {
    /** The status is 0 where no reply came. */
    void attempted(ApiCall call, int status, Duration elapsed);
}

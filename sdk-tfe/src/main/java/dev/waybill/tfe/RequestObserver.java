package dev.waybill.tfe;

import java.time.Duration;

/** Hears of every attempt at a request. */
@FunctionalInterface
interface RequestObserver {
    /** The status is 0 where no reply came. */
    void attempted(Call call, int status, Duration elapsed);
}

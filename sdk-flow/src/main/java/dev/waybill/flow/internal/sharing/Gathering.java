package dev.waybill.flow.internal.sharing;

import dev.waybill.flow.internal.engine.Pace;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * Decides when waiting requests have gathered for long enough. A burst reaches every root a little at a time, so the
 * arrivals in all of them count. Thread-safe.
 */
final class Gathering {
    private static final int FEW = 4;
    private static final int MOST_POLLS = 30;

    private final Pace pace;
    private volatile Instant lastArrival = Instant.EPOCH;

    Gathering(Pace pace) {
        this.pace = pace;
    }

    Instant arrive() {
        Instant now = pace.now();
        lastArrival = now;
        return now;
    }

    /** Whether it is time to serve those that arrived at these times. */
    boolean isOver(List<Instant> arrivals) {
        if (arrivals.isEmpty()) {
            return false;
        }
        boolean few = arrivals.size() <= FEW;
        return pace.hasPassed(few ? pace.brief() : pace.poll(), lastArrival)
                || pace.hasPassed(pace.poll().multipliedBy(few ? 1 : MOST_POLLS), Collections.min(arrivals));
    }
}

package dev.waybill.tfe;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.GoDuration;
import java.time.Duration;

/** What was waited for did not happen in time. It was not stopped, and may still happen. */
public final class WaitTimeoutException extends WaybillException {
    private static final long serialVersionUID = 1L;

    /** Takes what was awaited, as it would follow "waiting for", and for how long. */
    public WaitTimeoutException(String awaited, Duration timeout) {
        super("Gave up waiting for " + awaited + " after " + GoDuration.format(timeout)
                + ". It may still happen: look again, or allow more time.");
    }
}

package dev.waybill.terraform;

import java.util.List;

/** Someone else holds the state's lock. Nothing was changed, and a plan held for approval is still held. */
public final class StateLockedException extends UnitException {
    private static final long serialVersionUID = 1L;

    private final transient StateLock lock;

    StateLockedException(String unit, StateLock lock, List<Diagnostic> diagnostics) {
        super(
                "The state of " + unit + " is locked: " + lock + ". Wait for the holder or, if you know that it is"
                        + " gone, force that lock by its id.",
                diagnostics,
                null);
        this.lock = lock;
    }

    /** The lock's id, holder and age. */
    public StateLock lock() {
        return lock;
    }
}

package dev.waybill.terraform;

import dev.waybill.terraform.internal.cli.LockFailures;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Someone else holds the state's lock. Nothing was changed, and a plan held for approval is still held. */
public final class StateLockedException extends UnitException {
    private static final long serialVersionUID = 1L;

    static {
        LockFailures.install(StateLockedException::find);
    }

    private final transient StateLock lock;

    private StateLockedException(String unit, StateLock lock, List<Diagnostic> diagnostics) {
        super(
                "The state of " + unit + " is locked: " + lock + ". Wait for the holder or, if you know that it is"
                        + " gone, force that lock by its id.",
                diagnostics,
                null);
        this.lock = lock;
    }

    /** The failure that a command's diagnostics describe, if it is this one. Terraform says so only in words. */
    static Optional<StateLockedException> find(String unit, List<Diagnostic> diagnostics, Instant now) {
        return diagnostics.stream()
                .filter(diagnostic -> diagnostic.summary().contains("acquiring the state lock"))
                .flatMap(diagnostic -> StateLock.describedBy(diagnostic.toString(), now).stream())
                .findFirst()
                .map(lock -> new StateLockedException(unit, lock, diagnostics));
    }

    /** The lock's id, holder and age. */
    public StateLock lock() {
        return lock;
    }
}

package dev.waybill.terraform;

import dev.waybill.terraform.internal.reconcile.Snapshot;
import java.time.Instant;
import java.util.Optional;

/** One unit of a {@link Reconciler} at one moment. Immutable; {@code toString} is for people, free of secrets. */
public final class ReconcileStatus {
    private final Snapshot snapshot;

    ReconcileStatus(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** The unit's name in the graph. */
    public String unit() {
        return snapshot.unit();
    }

    /** Where the unit stands. */
    public ReconcilePhase phase() {
        return snapshot.phase();
    }

    /** What the unit last did, or why it waits or runs. It may be empty. */
    public String message() {
        return snapshot.message();
    }

    /** The last attempt's result, with its plan, diagnostics or failure; empty before the first has ended. */
    public Optional<UnitResult> result() {
        return snapshot.result();
    }

    /** The id to give to {@link Reconciler#approve}; empty unless the last attempt left a plan held. */
    public Optional<String> pendingPlanId() {
        return snapshot.pendingPlanId();
    }

    /** The outputs last handed to the sink, which outlive failures and held plans; empty until known and once deleted. */
    public Optional<Outputs> outputs() {
        return snapshot.outputs();
    }

    /** The revision at which the unit was last ready, where its engine knows one. */
    public Optional<String> revision() {
        return snapshot.revision();
    }

    /** How many attempts in a row have failed since the unit was last woken. */
    public int failures() {
        return snapshot.failures();
    }

    /** Whether deletion has been asked for and has not ended. */
    public boolean isDeleting() {
        return snapshot.deleting();
    }

    /** When the last attempt ended. */
    public Optional<Instant> lastAttempt() {
        return snapshot.lastAttempt();
    }

    /** When the interval or the retry delay runs out; empty if no timer is set, or the unit's turn has come. */
    public Optional<Instant> nextAttempt() {
        return snapshot.nextAttempt();
    }

    /** When a ready unit, run only because its interval had passed, last had changes to make. */
    public Optional<Instant> lastDrift() {
        return snapshot.lastDrift();
    }

    /** Why the watched source could not tell its revision when last asked; new revisions go unnoticed meanwhile. */
    public Optional<String> watchProblem() {
        return snapshot.watchProblem();
    }

    @Override
    public String toString() {
        return snapshot.toString();
    }
}

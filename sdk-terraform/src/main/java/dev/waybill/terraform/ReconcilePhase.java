package dev.waybill.terraform;

import dev.waybill.core.Choice;

/** Where a unit stands in a {@link Reconciler}. Later versions may add values. */
public final class ReconcilePhase extends Choice {
    /** Its turn has come, and it has not started yet. */
    public static final ReconcilePhase PENDING = of("pending");

    /** Its turn has come, and another unit is in the way. The status's message names it. */
    public static final ReconcilePhase WAITING = of("waiting");

    /** An attempt is under way. */
    public static final ReconcilePhase RUNNING = of("running");

    /** The state matches the configuration, and the sink has the outputs. */
    public static final ReconcilePhase READY = of("ready");

    /** A plan-only request found changes. */
    public static final ReconcilePhase PLANNED = of("planned");

    /** A plan is held until {@link Reconciler#approve}, or until something voids it. */
    public static final ReconcilePhase AWAITING_APPROVAL = of("awaiting-approval");

    /** The approval refused the plan. The unit plans again at its interval, or when woken. */
    public static final ReconcilePhase REJECTED = of("rejected");

    /** The last attempt failed, and will be retried. */
    public static final ReconcilePhase FAILED = of("failed");

    /** The retries are used up. Nothing more happens until the unit is woken. */
    public static final ReconcilePhase STALLED = of("stalled");

    /** Nothing is done for the unit, deletion included. */
    public static final ReconcilePhase SUSPENDED = of("suspended");

    /** Deletion has ended, with the resources destroyed or retained. */
    public static final ReconcilePhase DELETED = of("deleted");

    private ReconcilePhase(String value) {
        super(value);
    }

    /** The phase with this text, whether or not it has a constant. */
    public static ReconcilePhase of(String value) {
        return new ReconcilePhase(value);
    }
}

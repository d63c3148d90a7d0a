package dev.waybill.terraform;

import dev.waybill.core.Choice;

/** Where a request to a {@link Unit} stands. Later versions may add values. */
public final class UnitStatus extends Choice {
    /** A plan with changes was applied. For a request to destroy, the resources are gone. */
    public static final UnitStatus APPLIED = of("applied");

    /** The plan had no changes, so the state already matches. */
    public static final UnitStatus UNCHANGED = of("unchanged");

    /** A plan-only request found changes. */
    public static final UnitStatus PLANNED = of("planned");

    /** Nothing more happens until a person acts. */
    public static final UnitStatus AWAITING_APPROVAL = of("awaiting-approval");

    /** The plan was refused and thrown away. */
    public static final UnitStatus REJECTED = of("rejected");

    /** The work goes on elsewhere. Only {@link Unit#step} answers this. */
    public static final UnitStatus RUNNING = of("running");

    /** The unit threw. Only reports on several units hold this. */
    public static final UnitStatus FAILED = of("failed");

    /** The unit was not started, because of another unit. Only reports on several units hold this. */
    public static final UnitStatus SKIPPED = of("skipped");

    private UnitStatus(String value) {
        super(value);
    }

    /** The status with this text, whether or not it has a constant. */
    public static UnitStatus of(String value) {
        return new UnitStatus(value);
    }
}

package dev.waybill.tfe.costestimates;

import dev.waybill.core.Choice;

/** A cost estimate's progress. */
public final class CostEstimateStatus extends Choice {
    /** The plan has not finished. */
    public static final CostEstimateStatus PENDING = of("pending");

    /** The estimate is waiting or under way. */
    public static final CostEstimateStatus QUEUED = of("queued");

    /** The figures are ready. */
    public static final CostEstimateStatus FINISHED = of("finished");

    /** No estimate could be made. */
    public static final CostEstimateStatus ERRORED = of("errored");

    /** The run was canceled meanwhile. */
    public static final CostEstimateStatus CANCELED = of("canceled");

    /** The run ended before the estimate. */
    public static final CostEstimateStatus UNREACHABLE = of("unreachable");

    /** The plan covers only some resources, so no estimate is made. */
    public static final CostEstimateStatus SKIPPED_DUE_TO_TARGETING = of("skipped_due_to_targeting");

    private CostEstimateStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static CostEstimateStatus of(String value) {
        return new CostEstimateStatus(value);
    }
}

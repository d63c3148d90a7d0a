package dev.waybill.tfe.stacks;

import dev.waybill.core.Choice;

/**
 * How far a stack's configuration, deployment group, run or step has got. Each uses some of these.
 *
 * @since 0.2
 */
public final class StackStatus extends Choice {
    /** It has not begun. */
    public static final StackStatus PENDING = of("pending");

    /** A step waits for another. */
    public static final StackStatus BLOCKED = of("blocked");

    /** It waits for a worker. */
    public static final StackStatus QUEUED = of("queued");

    /** A configuration is being read. */
    public static final StackStatus PREPARING = of("preparing");

    /** A step is under way. */
    public static final StackStatus RUNNING = of("running");

    /** A step waits for a person. */
    public static final StackStatus PENDING_OPERATOR = of("pending-operator");

    /** A run is planning. */
    public static final StackStatus PRE_DEPLOYING = of("pre-deploying");

    /** A run's plan waits for approval. */
    public static final StackStatus PRE_DEPLOYING_PENDING_OPERATOR = of("pre-deploying-pending-operator");

    /** A run waits for its deployment. */
    public static final StackStatus ACQUIRING_LOCK = of("acquiring-lock");

    /** It is being applied. */
    public static final StackStatus DEPLOYING = of("deploying");

    /** A later plan of a run waits for approval. */
    public static final StackStatus DEPLOYING_PENDING_OPERATOR = of("deploying-pending-operator");

    /** A configuration or a step ended well. */
    public static final StackStatus COMPLETED = of("completed");

    /** A group or a run ended well. */
    public static final StackStatus SUCCEEDED = of("succeeded");

    /** It ended badly. */
    public static final StackStatus FAILED = of("failed");

    /** It was given up. */
    public static final StackStatus ABANDONED = of("abandoned");

    private StackStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static StackStatus of(String value) {
        return new StackStatus(value);
    }
}

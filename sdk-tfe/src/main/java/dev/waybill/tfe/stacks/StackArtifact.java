package dev.waybill.tfe.stacks;

import dev.waybill.core.Choice;

/**
 * A file that a step of a deployment writes.
 *
 * @since 0.2
 */
public final class StackArtifact extends Choice {
    /** What a plan would change. */
    public static final StackArtifact PLAN_DESCRIPTION = of("plan-description");

    /** What an apply changed. */
    public static final StackArtifact APPLY_DESCRIPTION = of("apply-description");

    /** A plan's debug log. */
    public static final StackArtifact PLAN_DEBUG_LOG = of("plan-debug-log");

    /** An apply's debug log. */
    public static final StackArtifact APPLY_DEBUG_LOG = of("apply-debug-log");

    private StackArtifact(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static StackArtifact of(String value) {
        return new StackArtifact(value);
    }
}

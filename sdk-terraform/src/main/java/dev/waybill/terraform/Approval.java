package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.internal.Text;

/**
 * Decides whether a plan is applied. It is asked only about plans with changes, and may be asked about the same plan
 * again, so it should answer at once: to involve a person, {@linkplain Decision#hold hold} the plan.
 *
 * <pre>{@code
 * Approval small = plan -> plan.changes().size() <= 5 ? Decision.approve() : Decision.hold("more than five changes");
 * }</pre>
 */
@FunctionalInterface
public interface Approval {

    /** Judges the plan. If this throws, nothing is applied. */
    Decision decide(Plan plan);

    /**
     * Whether every plan is approved unseen; by default not. An engine may then leave applying to its server, and never
     * call {@link #decide}. An approval that only wraps another should pass this on.
     *
     * @since 0.2
     */
    default boolean isAutomatic() {
        return false;
    }

    /** Approves every plan. Always the same instance. */
    static Approval automatic() {
        return StandardApproval.AUTOMATIC;
    }

    /** Holds every plan for a person. Always the same instance. */
    static Approval manual() {
        return StandardApproval.MANUAL;
    }

    /** Approves the plan with exactly this {@linkplain Plan#id() id}, and holds any other. */
    static Approval ofPlan(String planId) {
        requireNonNull(planId, "planId");
        return plan -> plan.id().equals(planId)
                ? Decision.approve()
                : Decision.hold("the approval is for " + Text.quote(planId) + ", but the plan is now " + plan.id());
    }

    /** Rejects a plan that would delete or replace any resource, and approves any other. */
    static Approval refusingDestruction() {
        return StandardApproval.REFUSING_DESTRUCTION;
    }
}

package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

/**
 * Separate approvals for a root's first apply, its later ones and its destruction. Immutable.
 *
 * <pre>{@code
 * LifecycleApproval.otherwise(Approval.manual()).onCreate(Approval.automatic())
 * }</pre>
 */
public final class LifecycleApproval implements Approval {
    private final Approval create;
    private final Approval update;
    private final Approval delete;

    private LifecycleApproval(Approval create, Approval update, Approval delete) {
        this.create = requireNonNull(create, "approval");
        this.update = requireNonNull(update, "approval");
        this.delete = requireNonNull(delete, "approval");
    }

    /** Starts with one approval for all three. */
    public static LifecycleApproval otherwise(Approval approval) {
        return new LifecycleApproval(approval, approval, approval);
    }

    /** A copy that asks this approval about an {@linkplain Plan#isInitial() initial} plan. */
    public LifecycleApproval onCreate(Approval approval) {
        return new LifecycleApproval(approval, update, delete);
    }

    /** A copy that asks this approval about changes to an existing state, which may include deleting resources. */
    public LifecycleApproval onUpdate(Approval approval) {
        return new LifecycleApproval(create, approval, delete);
    }

    /** A copy that asks this approval about a {@linkplain Plan#isDestroy() destroy} plan. */
    public LifecycleApproval onDelete(Approval approval) {
        return new LifecycleApproval(create, update, approval);
    }

    @Override
    public boolean isAutomatic() {
        return create.isAutomatic() && update.isAutomatic() && delete.isAutomatic();
    }

    @Override
    public Decision decide(Plan plan) {
        if (plan.isDestroy()) {
            return delete.decide(plan);
        }
        return (plan.isInitial() ? create : update).decide(plan);
    }
}

package dev.waybill.tfe.stacks;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;

/**
 * How the runs of one group stand.
 *
 * @since 0.2
 */
public final class StackDeploymentGroupSummary extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public StackDeploymentGroupSummary(ApiObject source) {
        super(source);
    }

    /** Returns the group's name. */
    public String name() {
        return text("name");
    }

    /** Returns how far the group has got. */
    public StackStatus status() {
        return choice("status", StackStatus::of);
    }

    /** Returns how many of its runs have a status. */
    public int count(StackStatus status) {
        return optionalInteger("status-counts." + status).orElse(0);
    }

    /** Returns the group. */
    public Related<StackDeploymentGroup> group() {
        return related("stack-deployment-group", StackDeploymentGroup::new);
    }
}

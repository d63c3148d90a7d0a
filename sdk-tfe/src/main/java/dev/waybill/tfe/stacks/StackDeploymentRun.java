package dev.waybill.tfe.stacks;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Optional;

/**
 * The rollout of one configuration to one deployment.
 *
 * @since 0.2
 */
public final class StackDeploymentRun extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public StackDeploymentRun(ApiObject source) {
        super(source);
    }

    /** Returns how far it has got. */
    public StackStatus status() {
        return choice("status", StackStatus::of);
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns its group. */
    public Related<StackDeploymentGroup> group() {
        return related("stack-deployment-group", StackDeploymentGroup::new);
    }
}

package dev.waybill.tfe.stacks;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Optional;

/**
 * One step of a deployment's run.
 *
 * @since 0.2
 */
public final class StackDeploymentStep extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public StackDeploymentStep(ApiObject source) {
        super(source);
    }

    /** Returns how far it has got. */
    public StackStatus status() {
        return choice("status", StackStatus::of);
    }

    /** Returns what it does, such as {@code plan} or {@code apply}. */
    public Optional<String> operationType() {
        return optionalText("operation-type");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns its run. */
    public Related<StackDeploymentRun> run() {
        return related("stack-deployment-run", StackDeploymentRun::new);
    }
}

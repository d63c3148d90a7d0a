package dev.waybill.tfe.stacks;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.util.Optional;

/**
 * The state of one deployment at one time.
 *
 * @since 0.2
 */
public final class StackState extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public StackState(ApiObject source) {
        super(source);
    }

    /** Returns the deployment's name. */
    public String deployment() {
        return text("deployment");
    }

    /** Returns its place among that deployment's states. */
    public int generation() {
        return integer("generation");
    }

    /** Returns how far it has got. */
    public Optional<StackStatus> status() {
        return optionalChoice("status", StackStatus::of);
    }

    /** Tells whether it is the deployment's latest. */
    public boolean isCurrent() {
        return flag("is-current");
    }

    /** Returns how many resources it holds. */
    public Optional<Integer> resourceInstanceCount() {
        return optionalInteger("resource-instance-count");
    }

    /** Returns its components. */
    public Value components() {
        return json("components");
    }

    /** Returns the stack. */
    public Related<Stack> stack() {
        return related("stack", Stack::new);
    }

    /** Returns the run that wrote it. */
    public Related<StackDeploymentRun> run() {
        return related("stack-deployment-run", StackDeploymentRun::new);
    }
}

package dev.waybill.tfe.stacks;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;

/**
 * One of the places where a stack is deployed.
 *
 * @since 0.2
 */
public final class StackDeployment extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public StackDeployment(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns the stack. */
    public Related<Stack> stack() {
        return related("stack", Stack::new);
    }

    /** Returns its latest run. */
    public Related<StackDeploymentRun> latestRun() {
        return related("latest-deployment-run", StackDeploymentRun::new);
    }
}

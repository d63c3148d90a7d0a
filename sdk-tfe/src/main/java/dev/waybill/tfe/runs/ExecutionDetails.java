package dev.waybill.tfe.runs;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import dev.waybill.tfe.workspaces.ExecutionMode;
import java.util.Optional;

/** Where a plan or an apply ran. */
public final class ExecutionDetails extends View {
    ExecutionDetails(Value attributes) {
        super(attributes);
    }

    /** Returns the kind of worker. */
    public Optional<ExecutionMode> mode() {
        return optionalChoice("mode", ExecutionMode::of);
    }

    /** Returns the agent, in agent mode. */
    public Optional<String> agentId() {
        return optionalText("agent-id");
    }

    /** Returns the agent's name, in agent mode. */
    public Optional<String> agentName() {
        return optionalText("agent-name");
    }

    /** Returns the agent's pool, in agent mode. */
    public Optional<String> agentPoolId() {
        return optionalText("agent-pool-id");
    }

    /** Returns the pool's name, in agent mode. */
    public Optional<String> agentPoolName() {
        return optionalText("agent-pool-name");
    }
}

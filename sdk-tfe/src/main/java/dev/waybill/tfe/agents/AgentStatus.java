package dev.waybill.tfe.agents;

import dev.waybill.core.Choice;

/** What an agent is doing. */
public final class AgentStatus extends Choice {
    /** Waiting for work. */
    public static final AgentStatus IDLE = of("idle");

    /** Executing a job. */
    public static final AgentStatus BUSY = of("busy");

    /** No longer reporting. */
    public static final AgentStatus UNKNOWN = of("unknown");

    /** Failed, or silent for too long. */
    public static final AgentStatus ERRORED = of("errored");

    /** Shut down cleanly. */
    public static final AgentStatus EXITED = of("exited");

    private AgentStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static AgentStatus of(String value) {
        return new AgentStatus(value);
    }
}

package dev.waybill.tfe.agents;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with an agent pool. */
public final class AgentPoolInclude extends Choice {
    /** Loads {@link AgentPool#workspaces()}. */
    public static final AgentPoolInclude WORKSPACES = of("workspaces");

    /** Loads {@link AgentPool#hyokConfigurations()}. */
    public static final AgentPoolInclude HYOK_CONFIGURATIONS = of("hyok-configurations");

    private AgentPoolInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static AgentPoolInclude of(String value) {
        return new AgentPoolInclude(value);
    }
}

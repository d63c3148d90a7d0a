package dev.waybill.tfe.agents;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on the agents that have joined a pool. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/agents">API's page</a>.
 */
public final class Agents {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#agents()} does, which is the usual way here. */
    public Agents(Api api) {
        this.api = api;
    }

    /** Lists a pool's agents. */
    public PagedList<Agent> list(String agentPoolId) {
        return list(agentPoolId, AgentListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<Agent> list(String agentPoolId, AgentListOptions options) {
        return api.get("/agent-pools/{}/agents", agentPoolId).query(options).list(Agent::new);
    }

    /** Reads an agent. */
    public Agent read(String agentId) {
        return api.get("/agents/{}", agentId).one(Agent::new);
    }

    /** Forgets an agent whose status is unknown, freeing its place in the organization's allowance. */
    public void delete(String agentId) {
        api.delete("/agents/{}", agentId).send();
    }
}

package dev.waybill.tfe.agents;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Optional;

/**
 * Calls on agent pools. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/agents">API's page</a>.
 */
public final class AgentPools {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#agentPools()} does, which is the usual way here. */
    public AgentPools(Api api) {
        this.api = api;
    }

    /** Lists an organization's pools. */
    public PagedList<AgentPool> list(String organization) {
        return list(organization, AgentPoolListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<AgentPool> list(String organization, AgentPoolListOptions options) {
        return api.get("/organizations/{}/agent-pools", organization)
                .query(options)
                .list(AgentPool::new);
    }

    /** Reads a pool. */
    public AgentPool read(String agentPoolId, AgentPoolInclude... includes) {
        return api.get("/agent-pools/{}", agentPoolId).include(includes).one(AgentPool::new);
    }

    /** Reads a pool, or returns empty if there is none that the token may see. */
    public Optional<AgentPool> find(String agentPoolId) {
        return api.get("/agent-pools/{}", agentPoolId).find(AgentPool::new);
    }

    /** Creates a pool with no tokens. */
    public AgentPool create(String organization, AgentPoolOptions options) {
        return api.post("/organizations/{}/agent-pools", organization)
                .body("agent-pools", options)
                .one(AgentPool::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public AgentPool update(String agentPoolId, AgentPoolOptions options) {
        return api.patch("/agent-pools/{}", agentPoolId)
                .body("agent-pools", agentPoolId, options)
                .one(AgentPool::new);
    }

    /** Deletes a pool. The server refuses while a workspace uses it. */
    public void delete(String agentPoolId) {
        api.delete("/agent-pools/{}", agentPoolId).send();
    }
}

package dev.waybill.tfe.agents;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.tokens.AuthenticationToken;
import java.util.Map;

/**
 * Calls on the tokens with which agents join a pool. {@link dev.waybill.tfe.tokens.AuthenticationTokens} reads and
 * revokes them. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/agent-tokens">API's page</a>.
 */
public final class AgentTokens {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#agentTokens()} does, which is the usual way here. */
    public AgentTokens(Api api) {
        this.api = api;
    }

    /** Lists a pool's tokens, without their secrets. */
    public PagedList<AuthenticationToken> list(String agentPoolId) {
        return api.get("/agent-pools/{}/authentication-tokens", agentPoolId).list(AuthenticationToken::new);
    }

    /** Creates a token. Store its {@linkplain AuthenticationToken#token() secret} at once: it is never shown again. */
    public AuthenticationToken create(String agentPoolId, String description) {
        return api.post("/agent-pools/{}/authentication-tokens", agentPoolId)
                .data(Map.of("type", "authentication-tokens", "attributes", Map.of("description", description)))
                .one(AuthenticationToken::new);
    }
}

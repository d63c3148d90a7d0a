package dev.waybill.tfe.sync;

import dev.waybill.core.Secret;

/** An agent token that has just been created, on its way to an {@link AgentTokenSink}. Immutable. */
public final class IssuedToken {
    private final String name;
    private final String id;
    private final String agentPoolId;
    private final Secret secret;

    IssuedToken(String name, String id, String agentPoolId, Secret secret) {
        this.name = name;
        this.id = id;
        this.agentPoolId = agentPoolId;
        this.secret = secret;
    }

    /** The name in the spec, which is fit for a file or for a key of a Kubernetes Secret. */
    public String name() {
        return name;
    }

    /** The server's id for the token. */
    public String id() {
        return id;
    }

    /** The pool that an agent joins with it. */
    public String agentPoolId() {
        return agentPoolId;
    }

    /** The value for an agent's {@code TFC_AGENT_TOKEN}. */
    public Secret secret() {
        return secret;
    }

    @Override
    public String toString() {
        return "agent token " + name + " (" + id + ")";
    }
}

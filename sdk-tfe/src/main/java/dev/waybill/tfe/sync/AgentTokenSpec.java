package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.tfe.sync.internal.agents.AgentTokenFields;
import dev.waybill.tfe.sync.internal.agents.AgentTokenPlanner;
import dev.waybill.tfe.sync.internal.reading.Manifest;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.ArrayList;
import java.util.List;

/**
 * Tokens in an agent pool that something else owns.
 *
 * <pre>{@code
 * AgentTokenSpec spec = AgentTokenSpec.builder("acme", Ref.byName("datacenter"), AgentTokenSink.directory(secrets))
 *         .token("rack-1")
 *         .build();
 * }</pre>
 *
 * <p>{@link SyncState#id()} is the pool's. {@link SyncResult#details()} has {@code agentPool}, with its {@code id} and
 * {@code name}, and {@code agentTokens}, each with its {@code name}, {@code id}, {@code createdAt} and, once used,
 * {@code lastUsedAt} in Unix seconds. Changing the pool makes the tokens anew there and then revokes the old ones.
 */
public final class AgentTokenSpec extends SyncSpec {
    private AgentTokenSpec(SpecReading reading, AgentTokenSink sink) {
        super("AgentToken", reading, AgentTokenPlanner.read(reading, sink));
    }

    /** Starts the tokens of a pool, whose secrets go to the sink. */
    public static Builder builder(String organization, Ref agentPool, AgentTokenSink sink) {
        return new Builder(organization, agentPool, sink);
    }

    /**
     * Reads the operator's {@code AgentToken}. The sink stands for the Secret that {@code spec.secretName} names.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static AgentTokenSpec fromManifest(Value manifest, AgentTokenSink sink) {
        return Manifest.read(manifest, "AgentToken", reading -> new AgentTokenSpec(reading, sink));
    }

    /** Collects the tokens of one pool. Not thread-safe. */
    public static final class Builder {
        private final List<String> tokens = new ArrayList<>();
        private final AgentTokenSink sink;
        private Value spec;

        private Builder(String organization, Ref agentPool, AgentTokenSink sink) {
            this.spec = Value.emptyMap().with("organization", organization).with("agentPool", agentPool.toValue());
            this.sink = sink;
        }

        /** Adds a token; at least one is needed. The name is its description on the server and its key in the sink. */
        public Builder token(String name) {
            tokens.add(name);
            return this;
        }

        /** Decides what becomes of the pool's other tokens. The default is {@link ManagementPolicy#MERGE}. */
        public Builder managementPolicy(ManagementPolicy policy) {
            return set("managementPolicy", policy);
        }

        /** Takes {@link DeletionPolicy#RETAIN}, the default, or {@link DeletionPolicy#DESTROY} to revoke these tokens. */
        public Builder deletionPolicy(DeletionPolicy policy) {
            return set("deletionPolicy", policy);
        }

        /** Skips syncing, though not deletion. */
        public Builder paused(boolean paused) {
            return set("paused", paused);
        }

        /**
         * Makes the spec.
         *
         * @throws InvalidInputException listing every problem, by field
         */
        public AgentTokenSpec build() {
            Value collected = spec.with("agentTokens", AgentTokenFields.entries(tokens));
            return SpecReading.ofBuilder(collected, "AgentTokenSpec", reading -> new AgentTokenSpec(reading, sink));
        }

        private Builder set(String path, Object content) {
            spec = spec.with(path, content);
            return this;
        }
    }
}

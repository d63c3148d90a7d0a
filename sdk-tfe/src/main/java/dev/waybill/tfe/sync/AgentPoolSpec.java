package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.sync.internal.agents.AgentPoolPlanner;
import dev.waybill.tfe.sync.internal.agents.AgentTokenFields;
import dev.waybill.tfe.sync.internal.reading.Manifest;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An agent pool and its tokens. Running the agents is the caller's part, with {@link Autoscaling} to say how many.
 *
 * <pre>{@code
 * AgentPoolSpec spec = AgentPoolSpec.builder("acme", "datacenter")
 *         .tokens(AgentTokenSink.directory(secrets), "rack-1", "rack-2")
 *         .build();
 * }</pre>
 *
 * <p>{@link SyncResult#details()} has {@code agentPoolID}, and {@code agentTokens} as for {@link AgentTokenSpec}.
 * Changing the name renames the pool.
 */
public final class AgentPoolSpec extends SyncSpec {
    private final Optional<Autoscaling> autoscaling;
    private final Optional<Value> agentDeployment;

    private AgentPoolSpec(SpecReading reading, Optional<AgentTokenSink> sink) {
        super("AgentPool", reading, AgentPoolPlanner.read(reading, sink));
        this.autoscaling = reading.spec().object("autoscaling").map(Autoscaling::read);
        this.agentDeployment = reading.spec().value("agentDeployment");
        reading.spec().object("agentDeployment").ifPresent(AgentPoolSpec::checkDeployment);
    }

    /** Starts a pool whose tokens are left alone. */
    public static Builder builder(String organization, String name) {
        return new Builder(organization, name);
    }

    /**
     * Reads the operator's {@code AgentPool}. As there, every token in the pool that this spec did not make is revoked.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static AgentPoolSpec fromManifest(Value manifest, AgentTokenSink sink) {
        return Manifest.read(manifest, "AgentPool", reading -> new AgentPoolSpec(reading, Optional.of(sink)));
    }

    /** A manifest's rules for scaling. Syncing does not act on them. */
    public Optional<Autoscaling> autoscaling() {
        return autoscaling;
    }

    /** A manifest's {@code agentDeployment} as written, for whatever runs the agents. Syncing does not act on it. */
    public Optional<Value> agentDeployment() {
        return agentDeployment;
    }

    private static void checkDeployment(Fields deployment) {
        if (deployment.integer("replicas").orElse(0) < 0) {
            deployment.problem("replicas", "must not be negative");
        }
        deployment.read("spec", Value::asMap);
        for (String key : List.of("labels", "annotations")) {
            Map<String, String> entries = deployment.stringMap(key);
            if (entries.containsKey("") || entries.containsValue("")) {
                deployment.problem(key, "must have no empty key or value");
            }
        }
    }

    /** Collects a pool's settings. Not thread-safe. */
    public static final class Builder {
        private Value spec;
        private Optional<AgentTokenSink> sink = Optional.empty();

        private Builder(String organization, String name) {
            spec = Value.emptyMap().with("organization", organization).with("name", name);
        }

        /** Declares the pool's tokens and where their secrets go. With no names, those made earlier are revoked. */
        public Builder tokens(AgentTokenSink sink, String... names) {
            this.sink = Optional.of(sink);
            return set("agentTokens", AgentTokenFields.entries(List.of(names)));
        }

        /** Decides what becomes of other tokens than {@link #tokens}. The default is {@link ManagementPolicy#MERGE}. */
        public Builder managementPolicy(ManagementPolicy policy) {
            return set("managementPolicy", policy);
        }

        /** Takes {@link DeletionPolicy#RETAIN}, the default, or {@link DeletionPolicy#DESTROY} to delete the pool. */
        public Builder deletionPolicy(DeletionPolicy policy) {
            return set("deletionPolicy", policy);
        }

        /** Takes over a pool that already has the name, which is otherwise a {@link SyncConflictException}. */
        public Builder adopt(boolean adopt) {
            return set("adopt", adopt);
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
        public AgentPoolSpec build() {
            return SpecReading.ofBuilder(spec, "AgentPoolSpec", reading -> new AgentPoolSpec(reading, sink));
        }

        private Builder set(String path, Object content) {
            spec = spec.with(path, content);
            return this;
        }
    }
}

package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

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
    private final Ref pool;
    private final List<String> tokens;
    private final AgentTokenSink sink;
    private final ManagementPolicy managementPolicy;
    private final DeletionPolicy deletionPolicy;

    private AgentTokenSpec(Fields spec, String organization, Ref pool, AgentTokenSink sink, boolean paused) {
        super("AgentToken", organization, pool.toString(), paused);
        this.pool = pool;
        this.tokens = AgentTokenFields.names(spec);
        this.sink = Objects.requireNonNull(sink, "sink");
        this.managementPolicy = AgentTokenFields.managementPolicy(spec);
        this.deletionPolicy = SpecFields.deletionPolicy(spec, "retain", "destroy");
        if (tokens.isEmpty()) {
            spec.problem("agentTokens", "must name at least one token");
        }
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
        Manifest source = new Manifest(manifest, "AgentToken");
        source.spec().requiredString("secretName");
        AgentTokenSpec spec = read(source.spec(), source.organization(), sink, source.paused());
        source.finish();
        return spec;
    }

    private static AgentTokenSpec read(Fields spec, String organization, AgentTokenSink sink, boolean paused) {
        return new AgentTokenSpec(
                spec, organization, SpecFields.requiredRef(spec, "agentPool", RefKind.AGENT_POOL), sink, paused);
    }

    @Override
    void plan(Session session) {
        Optional<String> formerPool = session.findId();
        String poolId = Host.agentPool(session, pool).id();
        AgentTokenSync sync = new AgentTokenSync(session, sink);
        if (formerPool.filter(former -> !former.equals(poolId)).isPresent()) {
            sync.abandonAll();
        }
        sync.plan(tokens, managementPolicy);
    }

    @Override
    void planDeletion(Session session) {
        if (deletionPolicy.equals(DeletionPolicy.DESTROY)) {
            if (session.findId().flatMap(session.tfe().agentPools()::find).isEmpty()) {
                if (!Deletions.acceptAbsence(session)) {
                    return;
                }
                session.memory().remove("id");
            }
            new AgentTokenSync(session, sink).plan(List.of(), ManagementPolicy.MERGE);
        }
    }

    /** Collects the tokens of one pool. Not thread-safe. */
    public static final class Builder {
        private final List<String> tokens = new ArrayList<>();
        private final AgentTokenSink sink;
        private Value spec;
        private boolean paused;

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
            spec = spec.with("managementPolicy", policy);
            return this;
        }

        /** Takes {@link DeletionPolicy#RETAIN}, the default, or {@link DeletionPolicy#DESTROY} to revoke these tokens. */
        public Builder deletionPolicy(DeletionPolicy policy) {
            spec = spec.with("deletionPolicy", policy);
            return this;
        }

        /** Skips syncing, though not deletion. */
        public Builder paused(boolean paused) {
            this.paused = paused;
            return this;
        }

        /**
         * Makes the spec.
         *
         * @throws InvalidInputException listing every problem, by field
         */
        public AgentTokenSpec build() {
            Fields fields =
                    SpecFields.ofBuilder(spec.with("agentTokens", AgentTokenFields.entries(tokens)), "AgentTokenSpec");
            AgentTokenSpec built = read(fields, SpecFields.name(fields, "organization"), sink, paused);
            fields.finish();
            return built;
        }
    }
}

package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.agents.AgentPoolOptions;
import dev.waybill.tfe.agents.AgentPools;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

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
    private final List<String> tokens;
    private final Optional<AgentTokenSink> sink;
    private final ManagementPolicy managementPolicy;
    private final DeletionPolicy deletionPolicy;
    private final Optional<Autoscaling> autoscaling;
    private final Optional<Value> agentDeployment;
    private final boolean adopt;

    private AgentPoolSpec(
            Fields spec,
            String organization,
            Optional<AgentTokenSink> sink,
            ManagementPolicy managementPolicy,
            boolean adopt,
            boolean paused) {
        super("AgentPool", organization, SpecFields.name(spec, "name"), paused);
        this.tokens = AgentTokenFields.names(spec);
        this.sink = sink;
        this.managementPolicy = managementPolicy;
        this.deletionPolicy = SpecFields.deletionPolicy(spec, "retain", "destroy");
        this.autoscaling = spec.object("autoscaling").map(Autoscaling::read);
        this.agentDeployment = spec.value("agentDeployment");
        this.adopt = adopt;
        spec.object("agentDeployment").ifPresent(AgentPoolSpec::checkDeployment);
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
        Manifest source = new Manifest(manifest, "AgentPool");
        AgentPoolSpec spec = new AgentPoolSpec(
                source.spec(),
                source.organization(),
                Optional.of(sink),
                ManagementPolicy.OWNER,
                source.adopt(),
                source.paused());
        source.finish();
        return spec;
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

    @Override
    void plan(Session session) {
        AgentPools pools = session.tfe().agentPools();
        Identity identity = identity(session);
        Optional<AgentPool> pool = identity.locate(adopt).map(AgentPool::new);
        AgentPoolOptions named = AgentPoolOptions.builder().name(name()).build();
        if (pool.isEmpty()) {
            identity.planCreation(List.of(), () -> describe(session, pools.create(organization(), named)));
        } else {
            Diff diff = Diff.between(
                    named.attributes(), describe(session, pool.get()).attributes());
            if (!diff.isEmpty()) {
                session.add(Step.of(
                        ChangeAction.UPDATE,
                        identity.subject(),
                        diff.lines(),
                        () -> pools.update(session.id(), named)));
            }
        }
        planTokens(session, tokens);
        if (agentDeployment.isPresent() || autoscaling.isPresent()) {
            session.report(
                    SyncStatus.DONE,
                    "Syncing starts no agents: agentDeployment and autoscaling are for whatever runs them.");
        }
        if (autoscaling.filter(Autoscaling::hasTargets).isPresent()) {
            session.report(
                    SyncStatus.DONE,
                    "autoscaling.targetWorkspaces counts only on Terraform Enterprise before v202409-1.");
        }
    }

    @Override
    void planDeletion(Session session) {
        if (deletionPolicy.equals(DeletionPolicy.RETAIN)) {
            return;
        }
        Identity identity = identity(session);
        Optional<AgentPool> pool = identity.findOwned().map(AgentPool::new);
        if (pool.isEmpty()) {
            if (Deletions.acceptAbsence(session)) {
                session.memory().remove("id");
                planTokens(session, List.of());
            }
            return;
        }
        List<String> users = pool.get().workspaces().ids();
        if (!users.isEmpty()) {
            // Revoking the tokens now would strand those workspaces' runs, and the server would refuse all the same.
            session.report(
                    SyncStatus.BLOCKED,
                    "The %s is still used by %s.".formatted(identity.subject(), String.join(", ", users)));
            return;
        }
        // The server keeps a pool while agents are in it, and they leave once their tokens are revoked.
        planTokens(session, List.of());
        session.add(Deletions.onceAllowed(
                session, identity.subject(), () -> session.tfe().agentPools().delete(session.id()), identity::exists));
    }

    private void planTokens(Session session, List<String> names) {
        sink.ifPresent(secrets -> new AgentTokenSync(session, secrets).plan(names, managementPolicy));
    }

    private static Identity identity(Session session) {
        return new Identity(
                session,
                RefKind.AGENT_POOL,
                id -> session.tfe().agentPools().find(id).map(Function.identity()),
                pool -> true);
    }

    private static AgentPool describe(Session session, AgentPool pool) {
        session.detail("agentPoolID", pool.id());
        return pool;
    }

    /** Collects a pool's settings. Not thread-safe. */
    public static final class Builder {
        private Value spec;
        private Optional<AgentTokenSink> sink = Optional.empty();
        private boolean adopt;
        private boolean paused;

        private Builder(String organization, String name) {
            spec = Value.emptyMap().with("organization", organization).with("name", name);
        }

        /** Declares the pool's tokens and where their secrets go. With no names, those made earlier are revoked. */
        public Builder tokens(AgentTokenSink sink, String... names) {
            this.sink = Optional.of(sink);
            spec = spec.with("agentTokens", AgentTokenFields.entries(List.of(names)));
            return this;
        }

        /** Decides what becomes of other tokens than {@link #tokens}. The default is {@link ManagementPolicy#MERGE}. */
        public Builder managementPolicy(ManagementPolicy policy) {
            spec = spec.with("managementPolicy", policy);
            return this;
        }

        /** Takes {@link DeletionPolicy#RETAIN}, the default, or {@link DeletionPolicy#DESTROY} to delete the pool. */
        public Builder deletionPolicy(DeletionPolicy policy) {
            spec = spec.with("deletionPolicy", policy);
            return this;
        }

        /** Takes over a pool that already has the name, which is otherwise a {@link SyncConflictException}. */
        public Builder adopt(boolean adopt) {
            this.adopt = adopt;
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
        public AgentPoolSpec build() {
            Fields fields = SpecFields.ofBuilder(spec, "AgentPoolSpec");
            ManagementPolicy policy = AgentTokenFields.managementPolicy(fields);
            if (policy.equals(ManagementPolicy.OWNER) && sink.isEmpty()) {
                fields.problem("managementPolicy", "is owner, but no tokens are declared; call tokens too");
            }
            AgentPoolSpec built =
                    new AgentPoolSpec(fields, SpecFields.name(fields, "organization"), sink, policy, adopt, paused);
            fields.finish();
            return built;
        }
    }
}

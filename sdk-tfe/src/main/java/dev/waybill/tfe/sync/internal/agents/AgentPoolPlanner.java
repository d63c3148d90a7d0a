package dev.waybill.tfe.sync.internal.agents;

import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.agents.AgentPoolOptions;
import dev.waybill.tfe.agents.AgentPools;
import dev.waybill.tfe.sync.AgentTokenSink;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.internal.frame.Deletions;
import dev.waybill.tfe.sync.internal.frame.OwnedObject;
import dev.waybill.tfe.sync.internal.frame.Planner;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.List;
import java.util.Optional;

/**
 * An agent pool and its tokens.
 *
 * @param sink empty if the tokens are left alone
 * @param runsAgents whether the manifest has a part that is for whatever runs the agents
 */
public record AgentPoolPlanner(
        String name,
        List<String> tokens,
        DeletionPolicy deletionPolicy,
        Optional<AgentTokenSink> sink,
        ManagementPolicy managementPolicy,
        boolean adopt,
        boolean runsAgents,
        boolean targetsWorkspaces)
        implements Planner {
    public static AgentPoolPlanner read(SpecReading reading, Optional<AgentTokenSink> sink) {
        Fields spec = reading.spec();
        if (reading.policy().equals(ManagementPolicy.OWNER) && sink.isEmpty()) {
            spec.problem("managementPolicy", "is owner, but no tokens are declared; call tokens too");
        }
        return new AgentPoolPlanner(
                SpecFields.name(spec, "name"),
                AgentTokenFields.names(spec),
                SpecFields.deletionPolicy(spec, "retain", "destroy"),
                sink,
                reading.policy(),
                reading.adopt(),
                spec.has("agentDeployment") || spec.has("autoscaling"),
                spec.object("autoscaling")
                        .filter(rules -> !rules.objects("targetWorkspaces").isEmpty())
                        .isPresent());
    }

    @Override
    public void plan(Session session) {
        AgentPools pools = session.tfe().agentPools();
        AgentPoolOptions named = AgentPoolOptions.builder().name(name).build();
        owned(session)
                .planNamed(
                        adopt,
                        () -> pools.create(session.spec().organization(), named),
                        () -> pools.update(session.id(), named),
                        pool -> session.detail("agentPoolID", pool.id()));
        planTokens(session, tokens);
        if (runsAgents) {
            session.report(
                    SyncStatus.DONE,
                    "Syncing starts no agents: agentDeployment and autoscaling are for whatever runs them.");
        }
        if (targetsWorkspaces) {
            session.report(
                    SyncStatus.DONE,
                    "autoscaling.targetWorkspaces counts only on Terraform Enterprise before v202409-1.");
        }
    }

    @Override
    public void planDeletion(Session session) {
        if (deletionPolicy.equals(DeletionPolicy.RETAIN)) {
            return;
        }
        OwnedObject owned = owned(session);
        Optional<AgentPool> pool = owned.findOwned().map(AgentPool::new);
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
                    "The %s is still used by %s.".formatted(owned.subject(), String.join(", ", users)));
            return;
        }
        // The server keeps a pool while agents are in it, and they leave once their tokens are revoked.
        planTokens(session, List.of());
        session.add(Deletions.onceAllowed(
                session, owned.subject(), () -> session.tfe().agentPools().delete(session.id()), owned::exists));
    }

    private void planTokens(Session session, List<String> names) {
        sink.ifPresent(secrets -> new AgentTokenSync(session, secrets).plan(names, managementPolicy));
    }

    private static OwnedObject owned(Session session) {
        return new OwnedObject(session, RefKind.AGENT_POOL, session.tfe().agentPools()::find, pool -> true);
    }
}

package dev.waybill.tfe.sync.internal.agents;

import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.sync.AgentTokenSink;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.internal.frame.BorrowedObject;
import dev.waybill.tfe.sync.internal.frame.Deletions;
import dev.waybill.tfe.sync.internal.frame.Planner;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Tokens in an agent pool that something else owns. */
public record AgentTokenPlanner(
        Ref pool,
        List<String> tokens,
        AgentTokenSink sink,
        ManagementPolicy managementPolicy,
        DeletionPolicy deletionPolicy)
        implements Planner {
    public static AgentTokenPlanner read(SpecReading reading, AgentTokenSink sink) {
        Fields spec = reading.spec();
        if (reading.manifest()) {
            spec.requiredString("secretName");
        }
        AgentTokenPlanner planner = new AgentTokenPlanner(
                SpecFields.requiredRef(spec, "agentPool", RefKind.AGENT_POOL),
                AgentTokenFields.names(spec),
                Objects.requireNonNull(sink, "sink"),
                // This is the one manifest that has a policy of its own.
                reading.manifest() ? SpecFields.managementPolicy(spec) : reading.policy(),
                SpecFields.deletionPolicy(spec, "retain", "destroy"));
        if (planner.tokens.isEmpty()) {
            spec.problem("agentTokens", "must name at least one token");
        }
        return planner;
    }

    @Override
    public String name() {
        return pool.toString();
    }

    @Override
    public void plan(Session session) {
        Optional<String> formerPool = session.findId();
        String poolId = BorrowedObject.agentPool(session, pool).id();
        AgentTokenSync sync = new AgentTokenSync(session, sink);
        if (formerPool.filter(former -> !former.equals(poolId)).isPresent()) {
            sync.abandonAll();
        }
        sync.plan(tokens, managementPolicy);
    }

    @Override
    public void planDeletion(Session session) {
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
}

package dev.waybill.tfe.sync.internal.agents;

import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.internal.frame.BorrowedObject;
import dev.waybill.tfe.sync.internal.frame.Planner;
import dev.waybill.tfe.sync.internal.frame.Session;

/** Shows that an agent pool exists, and changes nothing. */
public record RunsCollectorPlanner(Ref pool) implements Planner {
    @Override
    public String name() {
        return pool.toString();
    }

    @Override
    public void plan(Session session) {
        BorrowedObject.agentPool(session, pool);
    }

    @Override
    public void planDeletion(Session session) {
        // It owns nothing on the server.
    }
}

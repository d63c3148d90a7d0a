package dev.waybill.tfe.runtriggers;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;

/** A link by which a successful apply in the source queues a run in the workspace. */
public final class RunTrigger extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public RunTrigger(ApiObject source) {
        super(source);
    }

    /** Returns the name of the workspace whose runs are queued. */
    public String workspaceName() {
        return text("workspace-name");
    }

    /** Returns the name of the source. */
    public String sourceName() {
        return text("sourceable-name");
    }

    /** Returns when it was created. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns the workspace whose runs are queued. */
    public Related<Workspace> workspace() {
        return related("workspace", Workspace::new);
    }

    /** Returns the source workspace. */
    public Related<Workspace> source() {
        return related("sourceable", Workspace::new);
    }
}

package dev.waybill.tfe.nocode;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.Optional;

/**
 * A no-code workspace's move to another version of its module.
 *
 * @since 0.2
 */
public final class WorkspaceUpgrade extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public WorkspaceUpgrade(ApiObject source) {
        super(source);
    }

    /** Returns how far its run has got. */
    public Optional<RunStatus> status() {
        return optionalChoice("status", RunStatus::of);
    }

    /** Returns the page of its plan. */
    public Optional<String> planUrl() {
        return optionalText("plan-url");
    }

    /** Returns the server's remark, as when there is nothing to upgrade. */
    public Optional<String> message() {
        return optionalText("message");
    }

    /** Returns the workspace. */
    public Related<Workspace> workspace() {
        return related("workspace", Workspace::new);
    }
}

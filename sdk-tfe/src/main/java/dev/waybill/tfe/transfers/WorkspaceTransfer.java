package dev.waybill.tfe.transfers;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.RelatedList;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/**
 * The move of one workspace to another organization.
 *
 * @since 0.2
 */
public final class WorkspaceTransfer extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public WorkspaceTransfer(ApiObject source) {
        super(source);
    }

    /** Returns how far it has got. */
    public TransferStatus status() {
        return choice("status", TransferStatus::of);
    }

    /** Returns why it is paused, such as {@code awaiting_approval}. */
    public Optional<String> pauseReason() {
        return optionalText("pause-reason");
    }

    /** Returns the workspace to move. */
    public Optional<String> sourceWorkspaceId() {
        return optionalText("source-workspace-id");
    }

    /** Returns the organization that it leaves. */
    public Optional<String> sourceOrganizationId() {
        return optionalText("source-organization-id");
    }

    /** Returns the organization that it joins. */
    public Optional<String> destinationOrganizationId() {
        return optionalText("destination-organization-id");
    }

    /** Returns the project that it joins. */
    public Optional<String> destinationProjectId() {
        return optionalText("destination-project-id");
    }

    /** Returns the new workspace, once there is one. */
    public Optional<String> destinationWorkspaceId() {
        return optionalText("destination-workspace-id");
    }

    /** Returns whether deleting the source waits for approval: {@code required} or {@code auto}. */
    public Optional<String> approvalMode() {
        return optionalText("approval-mode");
    }

    /** Tells whether a failure deletes the half-made workspace. */
    public boolean cleanupOnFailure() {
        return flag("cleanup-on-failure");
    }

    /** Returns the time before which runs and state are left behind. */
    public Optional<Instant> historyCutoff() {
        return optionalTime("history-cutoff");
    }

    /** Returns what becomes of policy sets: {@code attach} or {@code skip}. */
    public Optional<String> policySetMode() {
        return optionalText("policy-set-mode");
    }

    /** Returns what becomes of variables: {@code copy} or {@code skip}. */
    public Optional<String> variableMode() {
        return optionalText("variable-mode");
    }

    /** Returns what is put before the workspace's name. */
    public Optional<String> workspacePrefix() {
        return optionalText("workspace-prefix");
    }

    /** Returns what is put after the workspace's name. */
    public Optional<String> workspaceSuffix() {
        return optionalText("workspace-suffix");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns its steps so far. */
    public RelatedList<ApiObject> events() {
        return relatedList("events", Function.identity());
    }
}

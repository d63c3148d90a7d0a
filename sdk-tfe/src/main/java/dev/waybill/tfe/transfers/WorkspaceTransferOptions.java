package dev.waybill.tfe.transfers;

import dev.waybill.tfe.Options;
import java.time.Instant;

/**
 * A transfer to queue, which needs the source workspace and the destination.
 *
 * @since 0.2
 */
public final class WorkspaceTransferOptions extends Options {
    private WorkspaceTransferOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the workspace to move. */
        public Builder sourceWorkspaceId(String sourceWorkspaceId) {
            return set("source-workspace-id", sourceWorkspaceId);
        }

        /** Sets the organization that it joins. */
        public Builder destinationOrganizationId(String value) {
            return set("destination-organization-id", value);
        }

        /** Sets the project that it joins. */
        public Builder destinationProjectId(String value) {
            return set("destination-project-id", value);
        }

        /** Sets whether deleting the source waits for approval: {@code required} or {@code auto}. */
        public Builder approvalMode(String approvalMode) {
            return set("approval-mode", approvalMode);
        }

        /** Sets whether a failure deletes the half-made workspace. */
        public Builder cleanupOnFailure(boolean enabled) {
            return set("cleanup-on-failure", enabled);
        }

        /** Sets the time before which runs and state are left behind. */
        public Builder historyCutoff(Instant historyCutoff) {
            return set("history-cutoff", historyCutoff);
        }

        /** Sets what becomes of policy sets: {@code attach} or {@code skip}. */
        public Builder policySetMode(String policySetMode) {
            return set("policy-set-mode", policySetMode);
        }

        /** Sets what becomes of variables: {@code copy} or {@code skip}. */
        public Builder variableMode(String variableMode) {
            return set("variable-mode", variableMode);
        }

        /** Sets what is put before the workspace's name. */
        public Builder workspacePrefix(String workspacePrefix) {
            return set("workspace-prefix", workspacePrefix);
        }

        /** Sets what is put after the workspace's name. */
        public Builder workspaceSuffix(String workspaceSuffix) {
            return set("workspace-suffix", workspaceSuffix);
        }

        /** Takes an immutable snapshot. */
        public WorkspaceTransferOptions build() {
            return new WorkspaceTransferOptions(this);
        }
    }
}

package dev.waybill.tfe.organizations;

import dev.waybill.tfe.Options;
import dev.waybill.tfe.workspaces.ExecutionMode;
import java.time.Duration;

/** The settings of an organization to create or change. Creating needs a name and an email address. */
public final class OrganizationOptions extends Options {
    private OrganizationOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names or renames the organization. A rename changes its id and every address that holds it. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets the administrator's address. */
        public Builder email(String email) {
            return set("email", email);
        }

        /** Sets how long a browser session may sit idle, in whole minutes. */
        public Builder sessionTimeout(Duration limit) {
            return set("session-timeout", limit.toMinutes());
        }

        /** Returns to the server's idle limit. */
        public Builder clearSessionTimeout() {
            return clear("session-timeout");
        }

        /** Sets how long a browser session may last in all, in whole minutes. */
        public Builder sessionRemember(Duration limit) {
            return set("session-remember", limit.toMinutes());
        }

        /** Returns to the server's session length. */
        public Builder clearSessionRemember() {
            return clear("session-remember");
        }

        /** Sets how members must sign in. */
        public Builder collaboratorAuthPolicy(AuthPolicy collaboratorAuthPolicy) {
            return set("collaborator-auth-policy", collaboratorAuthPolicy);
        }

        /** Sets the SAML role that maps to the owners team. */
        public Builder ownersTeamSamlRoleId(String ownersTeamSamlRoleId) {
            return set("owners-team-saml-role-id", ownersTeamSamlRoleId);
        }

        /** Maps no SAML role to the owners team. */
        public Builder clearOwnersTeamSamlRoleId() {
            return clear("owners-team-saml-role-id");
        }

        /** Sets whether members' own API tokens work here. */
        public Builder userTokensEnabled(boolean enabled) {
            return set("user-tokens-enabled", enabled);
        }

        /** Sets whether API tokens have a capped lifetime. */
        public Builder maxTtlEnabled(boolean enabled) {
            return set("max-ttl-enabled", enabled);
        }

        /** Sets whether runs get a cost estimate. */
        public Builder costEstimationEnabled(boolean enabled) {
            return set("cost-estimation-enabled", enabled);
        }

        /** Sets whether every workspace has health assessments, whatever its own setting. */
        public Builder assessmentsEnforced(boolean enabled) {
            return set("assessments-enforced", enabled);
        }

        /** Sets whether workspace admins may delete a workspace that still manages resources. */
        public Builder allowForceDeleteWorkspaces(boolean enabled) {
            return set("allow-force-delete-workspaces", enabled);
        }

        /** Sets whether a pull request gets a passing check from workspaces that it did not trigger. */
        public Builder sendPassingStatusesForUntriggeredSpeculativePlans(boolean enabled) {
            return set("send-passing-statuses-for-untriggered-speculative-plans", enabled);
        }

        /** Sets whether a commit gets one check for all workspaces instead of one each. */
        public Builder aggregatedCommitStatusEnabled(boolean enabled) {
            return set("aggregated-commit-status-enabled", enabled);
        }

        /** Sets whether a newer commit cancels a pull request's unfinished plans. */
        public Builder speculativePlanManagementEnabled(boolean enabled) {
            return set("speculative-plan-management-enabled", enabled);
        }

        /** Sets where runs execute by default. Agent mode needs a default pool too. */
        public Builder defaultExecutionMode(ExecutionMode defaultExecutionMode) {
            return set("default-execution-mode", defaultExecutionMode);
        }

        /** Sets the pool used when the default execution mode is agent. */
        public Builder defaultAgentPoolId(String id) {
            return relate("default-agent-pool", "agent-pools", id);
        }

        /** Leaves the organization without a default pool. */
        public Builder clearDefaultAgentPoolId() {
            return unrelate("default-agent-pool");
        }

        /** Sets whether Stacks can be used. */
        public Builder stacksEnabled(boolean enabled) {
            return set("stacks-enabled", enabled);
        }

        /** Sets where Stacks execute by default: remotely or on agents. */
        public Builder stacksDefaultExecutionMode(ExecutionMode stacksDefaultExecutionMode) {
            return set("stacks-default-execution-mode", stacksDefaultExecutionMode);
        }

        /** Sets the pool that Stacks use by default. */
        public Builder stacksDefaultAgentPoolId(String id) {
            return relate("stacks-default-agent-pool", "agent-pools", id);
        }

        /** Leaves Stacks without a default pool. */
        public Builder clearStacksDefaultAgentPoolId() {
            return unrelate("stacks-default-agent-pool");
        }

        /** Sets whether deleted items can be restored. */
        public Builder recoverableItemsEnabled(boolean enabled) {
            return set("recoverable-items-enabled", enabled);
        }

        /** Sets whether every workspace must encrypt with the organization's own key. */
        public Builder enforceHyok(boolean enabled) {
            return set("enforce-hyok", enabled);
        }

        /** Sets whether one repository may hold several private modules. */
        public Builder registryMonorepoSupportEnabled(boolean enabled) {
            return set("registry-monorepo-support-enabled", enabled);
        }

        /** Takes an immutable snapshot. */
        public OrganizationOptions build() {
            return new OrganizationOptions(this);
        }
    }
}

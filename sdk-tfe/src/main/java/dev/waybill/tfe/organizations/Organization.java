package dev.waybill.tfe.organizations;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.projects.Project;
import dev.waybill.tfe.workspaces.ExecutionMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** An organization. Its {@link #id()} is its name. */
public final class Organization extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Organization(ApiObject source) {
        super(source);
    }

    /** Returns the name, which other calls take to identify the organization. */
    public String name() {
        return text("name");
    }

    /** Returns the {@code org-} id, which survives a rename. */
    public Optional<String> externalId() {
        return optionalText("external-id");
    }

    /** Returns the administrator's address. */
    public Optional<String> email() {
        return optionalText("email");
    }

    /** Returns when it was created. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns how long a browser session may sit idle; empty for the server's default. */
    public Optional<Duration> sessionTimeout() {
        return optionalInteger("session-timeout").map(Duration::ofMinutes);
    }

    /** Returns how long a browser session may last in all; empty for the server's default. */
    public Optional<Duration> sessionRemember() {
        return optionalInteger("session-remember").map(Duration::ofMinutes);
    }

    /** Returns how members must sign in. */
    public Optional<AuthPolicy> collaboratorAuthPolicy() {
        return optionalChoice("collaborator-auth-policy", AuthPolicy::of);
    }

    /** Tells whether every member has two-factor authentication on. */
    public boolean twoFactorConformant() {
        return flag("two-factor-conformant");
    }

    /** Tells whether members sign in through SAML. */
    public boolean samlEnabled() {
        return flag("saml-enabled");
    }

    /** Returns the SAML role that maps to the owners team. */
    public Optional<String> ownersTeamSamlRoleId() {
        return optionalText("owners-team-saml-role-id");
    }

    /** Tells whether members' own API tokens work here; empty on servers without the setting. */
    public Optional<Boolean> userTokensEnabled() {
        return optionalFlag("user-tokens-enabled");
    }

    /** Tells whether API tokens have a capped lifetime. */
    public boolean maxTtlEnabled() {
        return flag("max-ttl-enabled");
    }

    /** Returns the subscription plan, such as {@code free}. */
    public Optional<String> planIdentifier() {
        return optionalText("plan-identifier");
    }

    /** Tells whether the subscription has lapsed. */
    public boolean planExpired() {
        return flag("plan-expired");
    }

    /** Returns when the subscription ends; empty if it has no end. */
    public Optional<Instant> planExpiresAt() {
        return optionalTime("plan-expires-at");
    }

    /** Tells whether the subscription is a trial. */
    public boolean planIsTrial() {
        return flag("plan-is-trial");
    }

    /** Tells whether the subscription is an enterprise one. */
    public boolean planIsEnterprise() {
        return flag("plan-is-enterprise");
    }

    /** Returns when the trial ends, on servers that report it apart from the plan. */
    public Optional<Instant> trialExpiresAt() {
        return optionalTime("trial-expires-at");
    }

    /** Tells whether the service has restricted the organization. */
    public boolean isInDegradedMode() {
        return flag("is-in-degraded-mode");
    }

    /** Tells whether runs get a cost estimate. */
    public boolean costEstimationEnabled() {
        return flag("cost-estimation-enabled");
    }

    /** Tells whether every workspace has health assessments, whatever its own setting. */
    public boolean assessmentsEnforced() {
        return flag("assessments-enforced");
    }

    /** Tells whether workspace admins, and not only owners, may delete a workspace that still manages resources. */
    public boolean allowForceDeleteWorkspaces() {
        return flag("allow-force-delete-workspaces");
    }

    /** Tells whether queued runs are shared out evenly among workspaces. */
    public boolean fairRunQueuingEnabled() {
        return flag("fair-run-queuing-enabled");
    }

    /** Tells whether a pull request gets a passing check from workspaces that it did not trigger. */
    public boolean sendPassingStatusesForUntriggeredSpeculativePlans() {
        return flag("send-passing-statuses-for-untriggered-speculative-plans");
    }

    /** Tells whether a commit gets one check for all workspaces instead of one each. */
    public boolean aggregatedCommitStatusEnabled() {
        return flag("aggregated-commit-status-enabled");
    }

    /** Tells whether a newer commit cancels a pull request's unfinished plans. */
    public boolean speculativePlanManagementEnabled() {
        return flag("speculative-plan-management-enabled");
    }

    /** Returns where runs execute unless a project or workspace says otherwise. */
    public Optional<ExecutionMode> defaultExecutionMode() {
        return optionalChoice("default-execution-mode", ExecutionMode::of);
    }

    /** Tells whether Stacks can be used. */
    public boolean stacksEnabled() {
        return flag("stacks-enabled");
    }

    /** Returns where Stacks execute by default. */
    public Optional<ExecutionMode> stacksDefaultExecutionMode() {
        return optionalChoice("stacks-default-execution-mode", ExecutionMode::of);
    }

    /** Tells whether Stacks manage more resources than the plan allows. */
    public boolean overStacksResourceLimit() {
        return flag("over-stacks-resource-limit");
    }

    /** Tells whether every organization on the installation can use this one's private modules. */
    public boolean globalModuleSharing() {
        return flag("global-module-sharing");
    }

    /** Tells whether every organization on the installation can use this one's private providers. */
    public boolean globalProviderSharing() {
        return flag("global-provider-sharing");
    }

    /** Returns how many organizations its modules are shared with. */
    public Optional<Integer> moduleConsumingOrganizationsCount() {
        return optionalInteger("module-consuming-organizations-count");
    }

    /** Returns how many organizations its providers are shared with. */
    public Optional<Integer> providerConsumingOrganizationsCount() {
        return optionalInteger("provider-consuming-organizations-count");
    }

    /** Tells whether the registry may generate module tests. */
    public boolean testGenerationEnabled() {
        return flag("test-generation-enabled");
    }

    /** Returns how many more modules may have tests switched on. */
    public Optional<Integer> remainingTestableCount() {
        return optionalInteger("remaining-testable-count");
    }

    /** Tells whether deleted items can be restored. */
    public boolean recoverableItemsEnabled() {
        return flag("recoverable-items-enabled");
    }

    /** Tells whether every workspace must encrypt with the organization's own key. */
    public boolean enforceHyok() {
        return flag("enforce-hyok");
    }

    /** Returns a description of the retention policy inherited from the installation. */
    public Optional<String> parentDataRetentionPolicyInfo() {
        return optionalText("parent-data-retention-policy-info");
    }

    /** Returns the id of the linked HCP organization. */
    public Optional<String> hcpId() {
        return optionalText("hcp-id");
    }

    /** Tells whether it is managed through HCP. */
    public boolean isUnified() {
        return flag("is-unified");
    }

    /** Returns what the token may do with this organization. */
    public OrganizationPermissions permissions() {
        return view("permissions", OrganizationPermissions::new);
    }

    /** Returns the project that takes workspaces created without one. */
    public Related<Project> defaultProject() {
        return related("default-project", Project::new);
    }

    /** Returns the pool used when the default execution mode is agent. */
    public Related<AgentPool> defaultAgentPool() {
        return related("default-agent-pool", AgentPool::new);
    }

    /** Returns the pool that Stacks use by default. */
    public Related<AgentPool> stacksDefaultAgentPool() {
        return related("stacks-default-agent-pool", AgentPool::new);
    }

    /** Returns the set of features that the plan allows. */
    public Related<Entitlements> entitlements() {
        return related("entitlement-set", Entitlements::new);
    }

    /** Returns the subscription. */
    public Related<ApiObject> subscription() {
        return related("subscription", Function.identity());
    }

    /** Returns the data retention policy. */
    public Related<ApiObject> dataRetentionPolicy() {
        return related("data-retention-policy", Function.identity());
    }

    /** Returns the main hold-your-own-key configuration. */
    public Related<ApiObject> primaryHyokConfiguration() {
        return related("primary-hyok-configuration", Function.identity());
    }
}

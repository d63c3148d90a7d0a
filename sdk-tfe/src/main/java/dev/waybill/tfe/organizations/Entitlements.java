package dev.waybill.tfe.organizations;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/** The features and limits of an organization's plan. Calls to a feature that is off answer 404. */
public final class Entitlements extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Entitlements(ApiObject source) {
        super(source);
    }

    /** Tells whether runs can execute on agents. */
    public boolean agents() {
        return flag("agents");
    }

    /** Tells whether the audit trail can be read. */
    public boolean auditLogging() {
        return flag("audit-logging");
    }

    /** Tells whether the configuration designer is available. */
    public boolean configurationDesigner() {
        return flag("configuration-designer");
    }

    /** Tells whether runs can have cost estimates. */
    public boolean costEstimation() {
        return flag("cost-estimation");
    }

    /** Tells whether runs can execute remotely. */
    public boolean operations() {
        return flag("operations");
    }

    /** Tells whether workspaces can store state. */
    public boolean stateStorage() {
        return flag("state-storage");
    }

    /** Tells whether teams other than the owners can exist. */
    public boolean teams() {
        return flag("teams");
    }

    /** Tells whether single sign-on can be set up. */
    public boolean sso() {
        return flag("sso");
    }

    /** Tells whether workspaces can be connected to repositories. */
    public boolean vcsIntegrations() {
        return flag("vcs-integrations");
    }

    /** Tells whether a VCS server can be reached through agents. */
    public boolean privateVcs() {
        return flag("private-vcs");
    }

    /** Tells whether private modules can be published. */
    public boolean privateModuleRegistry() {
        return flag("private-module-registry");
    }

    /** Tells whether module tests can be generated. */
    public boolean moduleTestsGeneration() {
        return flag("module-tests-generation");
    }

    /** Tells whether policies can be enforced on runs. */
    public boolean policyEnforcement() {
        return flag("policy-enforcement");
    }

    /** Tells whether Sentinel policies can be used. */
    public boolean sentinel() {
        return flag("sentinel");
    }

    /** Tells whether policies can be evaluated on agents. */
    public boolean privatePolicyAgents() {
        return flag("private-policy-agents");
    }

    /** Tells whether run tasks can be used. */
    public boolean runTasks() {
        return flag("run-tasks");
    }

    /** Tells whether a run task can apply to every workspace. */
    public boolean globalRunTasks() {
        return flag("global-run-tasks");
    }

    /** Tells whether a run task can be reached through agents. */
    public boolean privateRunTasks() {
        return flag("private-run-tasks");
    }

    /** Tells whether the plan is paid for in the application. */
    public boolean selfServeBilling() {
        return flag("self-serve-billing");
    }

    /** Tells whether usage reports are available. */
    public boolean usageReporting() {
        return flag("usage-reporting");
    }

    /** Returns the most members allowed; empty if unlimited. */
    public Optional<Integer> userLimit() {
        return optionalInteger("user-limit");
    }

    /** Returns the most policies allowed; empty if unlimited. */
    public Optional<Integer> policyLimit() {
        return optionalInteger("policy-limit");
    }

    /** Returns the most mandatory policies allowed; empty if unlimited. */
    public Optional<Integer> policyMandatoryEnforcementLimit() {
        return optionalInteger("policy-mandatory-enforcement-limit");
    }

    /** Returns the most policy sets allowed; empty if unlimited. */
    public Optional<Integer> policySetLimit() {
        return optionalInteger("policy-set-limit");
    }

    /** Returns the most versioned policy sets allowed; empty if unlimited. */
    public Optional<Integer> versionedPolicySetLimit() {
        return optionalInteger("versioned-policy-set-limit");
    }

    /** Returns the most run tasks allowed; empty if unlimited. */
    public Optional<Integer> runTaskLimit() {
        return optionalInteger("run-task-limit");
    }

    /** Returns the most mandatory run tasks allowed; empty if unlimited. */
    public Optional<Integer> runTaskMandatoryEnforcementLimit() {
        return optionalInteger("run-task-mandatory-enforcement-limit");
    }

    /** Returns the most workspaces that may have run tasks; empty if unlimited. */
    public Optional<Integer> runTaskWorkspaceLimit() {
        return optionalInteger("run-task-workspace-limit");
    }
}

package dev.waybill.tfe.projects;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.organizations.Organization;
import dev.waybill.tfe.tags.EffectiveTagBinding;
import dev.waybill.tfe.workspaces.ExecutionMode;
import java.time.Instant;
import java.util.Optional;

/** A group of workspaces that share access rules, tags and defaults. */
public final class Project extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Project(ApiObject source) {
        super(source);
    }

    /** Returns the name, unique in the organization regardless of case. */
    public String name() {
        return text("name");
    }

    /** Returns what the project is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns how many workspaces it holds. */
    public Optional<Integer> workspaceCount() {
        return optionalInteger("workspace-count");
    }

    /** Returns how many teams have access to it. */
    public Optional<Integer> teamCount() {
        return optionalInteger("team-count");
    }

    /**
     * Returns how long its workspaces may be inactive before their resources are destroyed, such as {@code 14d}; empty
     * if never.
     */
    public Optional<String> autoDestroyActivityDuration() {
        return optionalText("auto-destroy-activity-duration");
    }

    /** Returns where its workspaces' runs execute unless they say otherwise. */
    public Optional<ExecutionMode> defaultExecutionMode() {
        return optionalChoice("default-execution-mode", ExecutionMode::of);
    }

    /** Returns where its Stacks execute unless they say otherwise. */
    public Optional<ExecutionMode> stacksDefaultExecutionMode() {
        return optionalChoice("stacks-default-execution-mode", ExecutionMode::of);
    }

    /** Tells whether the default execution mode is its own rather than the organization's. */
    public boolean overwritesExecutionMode() {
        return flag("setting-overwrites.default-execution-mode");
    }

    /** Tells whether the default agent pool is its own rather than the organization's. */
    public boolean overwritesAgentPool() {
        return flag("setting-overwrites.default-agent-pool");
    }

    /** Tells whether the Stacks execution mode is its own rather than the organization's. */
    public boolean overwritesStacksExecutionMode() {
        return flag("setting-overwrites.stacks-default-execution-mode");
    }

    /** Tells whether the Stacks agent pool is its own rather than the organization's. */
    public boolean overwritesStacksAgentPool() {
        return flag("setting-overwrites.stacks-default-agent-pool");
    }

    /** Returns the id of the linked HCP project. */
    public Optional<String> hcpId() {
        return optionalText("hcp-id");
    }

    /** Tells whether it is managed through HCP. */
    public boolean isUnified() {
        return flag("is-unified");
    }

    /** Returns what the token may do with this project. */
    public ProjectPermissions permissions() {
        return view("permissions", ProjectPermissions::new);
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the pool used when the default execution mode is agent. */
    public Related<AgentPool> defaultAgentPool() {
        return related("default-agent-pool", AgentPool::new);
    }

    /** Returns the pool that its Stacks use by default. */
    public Related<AgentPool> stacksDefaultAgentPool() {
        return related("stacks-default-agent-pool", AgentPool::new);
    }

    /** Returns the tags in force on the project. */
    public RelatedList<EffectiveTagBinding> effectiveTagBindings() {
        return relatedList("effective-tag-bindings", EffectiveTagBinding::new);
    }
}

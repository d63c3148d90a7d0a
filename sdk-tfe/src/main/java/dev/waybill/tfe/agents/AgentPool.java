package dev.waybill.tfe.agents;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.organizations.Organization;
import dev.waybill.tfe.projects.Project;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** A group of self-hosted agents that execute runs. */
public final class AgentPool extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public AgentPool(ApiObject source) {
        super(source);
    }

    /** Returns the name, unique in the organization. */
    public String name() {
        return text("name");
    }

    /** Tells whether any workspace may use it, rather than only the allowed ones. */
    public boolean organizationScoped() {
        return flag("organization-scoped");
    }

    /** Returns how many agents are idle, busy or of unknown status. */
    public Optional<Integer> agentCount() {
        return optionalInteger("agent-count");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the workspaces that use the pool. */
    public RelatedList<Workspace> workspaces() {
        return relatedList("workspaces", Workspace::new);
    }

    /** Returns the workspaces that may use it. */
    public RelatedList<Workspace> allowedWorkspaces() {
        return relatedList("allowed-workspaces", Workspace::new);
    }

    /** Returns the projects whose workspaces may use it. */
    public RelatedList<Project> allowedProjects() {
        return relatedList("allowed-projects", Project::new);
    }

    /** Returns the workspaces that may not use it although their project may. */
    public RelatedList<Workspace> excludedWorkspaces() {
        return relatedList("excluded-workspaces", Workspace::new);
    }

    /** Returns the hold-your-own-key configurations that use it. */
    public RelatedList<ApiObject> hyokConfigurations() {
        return relatedList("hyok-configurations", Function.identity());
    }
}

package dev.waybill.tfe.policies;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.organizations.Organization;
import dev.waybill.tfe.projects.Project;
import dev.waybill.tfe.workspaces.VcsRepo;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Policies, and the workspaces whose runs they gate.
 *
 * @since 0.2
 */
public final class PolicySet extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public PolicySet(ApiObject source) {
        super(source);
    }

    /** Returns the name, unique in the organization. */
    public String name() {
        return text("name");
    }

    /** Returns what it is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns the language, which is Sentinel by default and cannot be changed later. */
    public Optional<PolicyKind> kind() {
        return optionalChoice("kind", PolicyKind::of);
    }

    /** Tells whether it applies to every workspace that is not excluded. */
    public boolean global() {
        return flag("global");
    }

    /** Tells whether a failed mandatory policy may be overridden. */
    public boolean overridable() {
        return flag("overridable");
    }

    /** Tells whether Sentinel runs as a policy evaluation, rather than as a policy check. */
    public boolean agentEnabled() {
        return flag("agent-enabled");
    }

    /** Returns the version of Sentinel or OPA. */
    public Optional<String> policyToolVersion() {
        return optionalText("policy-tool-version");
    }

    /** Returns the folder of the repository that holds the policies. */
    public Optional<String> policiesPath() {
        return optionalText("policies-path");
    }

    /** Returns the globs whose files, when they change, make a new version. */
    public List<String> policyUpdatePatterns() {
        return texts("policy-update-patterns");
    }

    /** Returns the repository that the policies come from. */
    public Optional<VcsRepo> vcsRepo() {
        return optionalView("vcs-repo", VcsRepo::of);
    }

    /** Tells whether its policies come in versions, from a repository or an upload. */
    public boolean versioned() {
        return flag("versioned");
    }

    /** Returns how it picks workspaces: {@code explicit} or {@code tag}. */
    public Optional<String> scopingType() {
        return optionalText("scoping-type");
    }

    /** Returns the tags by which it picks workspaces, which is in beta. */
    public Value tagSelectors() {
        return json("tag-selectors");
    }

    /** Returns how many single policies it holds. */
    public Optional<Integer> policyCount() {
        return optionalInteger("policy-count");
    }

    /** Returns how many workspaces it applies to. */
    public Optional<Integer> workspaceCount() {
        return optionalInteger("workspace-count");
    }

    /** Returns how many projects it applies to. */
    public Optional<Integer> projectCount() {
        return optionalInteger("project-count");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns its single policies. */
    public RelatedList<Policy> policies() {
        return relatedList("policies", Policy::new);
    }

    /** Returns the workspaces that it applies to. */
    public RelatedList<Workspace> workspaces() {
        return relatedList("workspaces", Workspace::new);
    }

    /** Returns the projects that it applies to. */
    public RelatedList<Project> projects() {
        return relatedList("projects", Project::new);
    }

    /** Returns the workspaces that are exempt. */
    public RelatedList<Workspace> workspaceExclusions() {
        return relatedList("workspace-exclusions", Workspace::new);
    }

    /** Returns the projects that are exempt. */
    public RelatedList<Project> projectExclusions() {
        return relatedList("project-exclusions", Project::new);
    }

    /** Returns the version in force. */
    public Related<PolicySetVersion> currentVersion() {
        return related("current-version", PolicySetVersion::new);
    }

    /** Returns the last version made, which may not be ready. */
    public Related<PolicySetVersion> newestVersion() {
        return related("newest-version", PolicySetVersion::new);
    }
}

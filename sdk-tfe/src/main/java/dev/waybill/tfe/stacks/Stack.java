package dev.waybill.tfe.stacks;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.projects.Project;
import dev.waybill.tfe.workspaces.VcsRepo;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A configuration of components, and its deployments.
 *
 * @since 0.2
 */
public final class Stack extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Stack(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns what it is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns the repository that its configuration comes from. */
    public Optional<VcsRepo> vcsRepo() {
        return optionalView("vcs-repo", VcsRepo::of);
    }

    /** Returns the folder that holds its configuration. */
    public Optional<String> workingDirectory() {
        return optionalText("working-directory");
    }

    /** Returns the globs whose files, when they change, make a new configuration. */
    public List<String> triggerPatterns() {
        return texts("trigger-patterns");
    }

    /** Tells whether pull requests are planned. */
    public boolean speculativeEnabled() {
        return flag("speculative-enabled");
    }

    /** Returns how many stacks it takes inputs from. */
    public Optional<Integer> upstreamCount() {
        return optionalInteger("upstream-count");
    }

    /** Returns how many stacks take its outputs. */
    public Optional<Integer> downstreamCount() {
        return optionalInteger("downstream-count");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the project. */
    public Related<Project> project() {
        return related("project", Project::new);
    }

    /** Returns the pool whose agents run it. */
    public Related<AgentPool> agentPool() {
        return related("agent-pool", AgentPool::new);
    }

    /** Returns its latest configuration. */
    public Related<StackConfiguration> latestConfiguration() {
        return related("latest-stack-configuration", StackConfiguration::new);
    }
}

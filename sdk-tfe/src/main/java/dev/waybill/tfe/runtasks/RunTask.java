package dev.waybill.tfe.runtasks;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.internal.jsonapi.LooseBoolean;
import dev.waybill.tfe.organizations.Organization;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An outside service registered with an organization. Its HMAC key cannot be read back. */
public final class RunTask extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public RunTask(ApiObject source) {
        super(source);
    }

    /** Returns the name, unique in the organization. */
    public String name() {
        return text("name");
    }

    /** Returns what the task does. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns where requests are sent. */
    public String url() {
        return text("url");
    }

    /** Returns the kind of task, which is {@code task} so far. */
    public String category() {
        return text("category");
    }

    /** Tells whether runs call it. */
    public boolean enabled() {
        return read("enabled", "true or false", LooseBoolean::read).orElse(false);
    }

    /** Returns the settings of a task made from an integration; a null value if there is none. */
    public Value params() {
        return json("params");
    }

    /** Tells whether it applies to every workspace in the organization. */
    public boolean global() {
        return flag("global-configuration.enabled");
    }

    /** Returns the stages at which it is called when global. */
    public List<Stage> globalStages() {
        return choices("global-configuration.stages", Stage::of);
    }

    /** Returns what a failure does when it is global. */
    public Optional<TaskEnforcementLevel> globalEnforcementLevel() {
        return optionalChoice("global-configuration.enforcement-level", TaskEnforcementLevel::of);
    }

    /** Returns when it was registered. */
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

    /** Returns the pool whose agents forward the requests. */
    public Related<AgentPool> agentPool() {
        return related("agent-pool", AgentPool::new);
    }

    /** Returns the integration that it was made from. */
    public Related<RunTaskIntegration> integration() {
        return related("integration", RunTaskIntegration::new);
    }

    /** Returns the attachments to workspaces. */
    public RelatedList<WorkspaceRunTask> workspaceTasks() {
        return relatedList("workspace-tasks", WorkspaceRunTask::new);
    }
}

package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.workspaces.ExecutionMode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * Describes a {@link WorkspaceSpec}. Whatever is not set is left as the server has it. A method that takes a list
 * declares the whole section, so an empty list removes the members that the spec had before. Problems are reported
 * together by {@link #build()}, under the names that a manifest would use. Not thread-safe.
 */
public final class WorkspaceSpecBuilder {
    private Value spec = Value.emptyMap();
    private Optional<RunRequest> runRequest = Optional.empty();
    private boolean paused;
    private boolean adopt;
    private boolean firstRun;
    private boolean runOnVariableChange;
    private int retries;

    WorkspaceSpecBuilder(String organization, String name) {
        spec = spec.with("organization", organization).with("name", name);
    }

    /** The empty string clears it. */
    public WorkspaceSpecBuilder description(String description) {
        return set("description", description);
    }

    /** Where Terraform runs, relative to the configuration's root. */
    public WorkspaceSpecBuilder workingDirectory(String directory) {
        return set("workingDirectory", directory);
    }

    /** Whether a successful plan is applied without a person's confirmation. */
    public WorkspaceSpecBuilder autoApply(boolean autoApply) {
        return set("applyMethod", autoApply ? "auto" : "manual");
    }

    /** The same, for runs that a run trigger starts. */
    public WorkspaceSpecBuilder autoApplyRunTrigger(boolean autoApply) {
        return set("applyRunTrigger", autoApply ? "auto" : "manual");
    }

    /** May not be false with {@link DeletionPolicy#DESTROY}. */
    public WorkspaceSpecBuilder allowDestroyPlan(boolean allow) {
        return set("allowDestroyPlan", allow);
    }

    /** Remote or local. For agents, call {@link #agentPool} instead. */
    public WorkspaceSpecBuilder executionMode(ExecutionMode mode) {
        return set("executionMode", mode);
    }

    /** Has runs execute on this pool's agents. */
    public WorkspaceSpecBuilder agentPool(Ref pool) {
        return executionMode(ExecutionMode.AGENT).set("agentPool", pool.toValue());
    }

    /** A version, or a constraint such as {@code ~> 1.9.0}. */
    public WorkspaceSpecBuilder terraformVersion(String version) {
        return set("terraformVersion", version);
    }

    /** Changing it moves the workspace. */
    public WorkspaceSpecBuilder project(Ref project) {
        return set("project", project.toValue());
    }

    /** Links the workspace to a repository. */
    public WorkspaceSpecBuilder versionControl(VersionControlSpec link) {
        return set("versionControl", link.toValue());
    }

    /** The key with which runs fetch private modules. */
    public WorkspaceSpecBuilder sshKey(Ref key) {
        return set("sshKey", key.toValue());
    }

    /**
     * Any other attribute that the server shows as it was written, under the API's name, such as {@code
     * assessments-enabled}. The value is anything that {@link Value#of} takes, and appears in plans.
     */
    public WorkspaceSpecBuilder setting(String attribute, Object value) {
        return set(Value.pathOf("settings", attribute), value);
    }

    /** Flat tags, which the server keeps in lower case. */
    public WorkspaceSpecBuilder tags(Collection<String> tags) {
        return set("tags", List.copyOf(tags));
    }

    /** Terraform's input variables. */
    public WorkspaceSpecBuilder terraformVariables(Collection<VariableSpec> variables) {
        return setAll("terraformVariables", variables, VariableSpec::toValue);
    }

    /** The environment of runs. */
    public WorkspaceSpecBuilder environmentVariables(Collection<VariableSpec> variables) {
        return setAll("environmentVariables", variables, VariableSpec::toValue);
    }

    /** The variable sets attached to the workspace itself. Global sets and a project's sets are never detached. */
    public WorkspaceSpecBuilder variableSets(Collection<Ref> sets) {
        return setAll("variableSets", sets, Ref::toValue);
    }

    /** What each team may do. */
    public WorkspaceSpecBuilder teamAccess(Collection<WorkspaceAccessSpec> grants) {
        return setAll("teamAccess", grants, WorkspaceAccessSpec::toValue);
    }

    /** The workspaces in which an apply queues a run here. */
    public WorkspaceSpecBuilder runTriggers(Collection<Ref> sources) {
        return setAll("runTriggers", sources, Ref::toValue);
    }

    /** The organization's run tasks that take part in runs. */
    public WorkspaceSpecBuilder runTasks(Collection<RunTaskSpec> tasks) {
        return setAll("runTasks", tasks, RunTaskSpec::toValue);
    }

    /** Who hears about runs. No two may have the same name. */
    public WorkspaceSpecBuilder notifications(Collection<NotificationSpec> notifications) {
        return setAll("notifications", notifications, NotificationSpec::toValue);
    }

    /** Lets these workspaces read this one's state, and stops sharing it with the whole organization. */
    public WorkspaceSpecBuilder shareStateWith(Collection<Ref> consumers) {
        return set(
                "remoteStateSharing",
                Map.of("workspaces", consumers.stream().map(Ref::toValue).toList()));
    }

    /** Lets every workspace of the organization read this one's state. */
    public WorkspaceSpecBuilder shareStateWithAll() {
        return set("remoteStateSharing", Map.of("allWorkspaces", true));
    }

    /** Applies to every list that the spec declares. {@link ManagementPolicy#MERGE} by default. */
    public WorkspaceSpecBuilder managementPolicy(ManagementPolicy policy) {
        return set("managementPolicy", policy);
    }

    /** Any of the four. {@link DeletionPolicy#RETAIN} by default. */
    public WorkspaceSpecBuilder deletionPolicy(DeletionPolicy policy) {
        return set("deletionPolicy", policy);
    }

    /** Takes over a workspace that already has the name. By default that is a {@link SyncConflictException}. */
    public WorkspaceSpecBuilder adopt(boolean adopt) {
        this.adopt = adopt;
        return this;
    }

    /** Skips syncing, but not deletion. */
    public WorkspaceSpecBuilder paused(boolean paused) {
        this.paused = paused;
        return this;
    }

    /** Queues a run if the workspace has never had one, once it has a configuration and all else is in place. */
    public WorkspaceSpecBuilder firstRun(boolean firstRun) {
        this.firstRun = firstRun;
        return this;
    }

    /** Queues one run after a sync that changes variables or variable sets, if the workspace has run before. */
    public WorkspaceSpecBuilder runOnVariableChange(boolean run) {
        this.runOnVariableChange = run;
        return this;
    }

    /** Queues one run for this request's key. While deleting, a new key tries a failed destroy again instead. */
    public WorkspaceSpecBuilder requestRun(RunRequest request) {
        this.runRequest = Optional.of(request);
        return this;
    }

    /** How many more times a run or destroy that errors is tried, after 10 s, then 20 s and so on. None by default. */
    public WorkspaceSpecBuilder retries(int retries) {
        if (retries < 0) {
            throw new InvalidInputException("The number of retries is " + retries + ". Give zero or more.");
        }
        this.retries = retries;
        return this;
    }

    /**
     * Checks the spec, without a request. The builder stays usable.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public WorkspaceSpec build() {
        WorkspaceRuns runs = new WorkspaceRuns(runRequest, firstRun, runOnVariableChange, retries);
        return build(spec, "Workspace spec", new WorkspaceSpec.Conduct(paused, adopt, runs));
    }

    static WorkspaceSpec build(Value spec, String origin, WorkspaceSpec.Conduct conduct) {
        Fields fields = SpecFields.ofBuilder(spec, origin);
        ManagementPolicy policy = SpecFields.oneOf(fields, "managementPolicy", "merge", "owner")
                .map(ManagementPolicy::of)
                .orElse(ManagementPolicy.MERGE);
        WorkspaceSpec built = new WorkspaceSpec(
                SpecFields.name(fields, "organization"),
                new WorkspaceReading(fields, false, policy, from -> Optional.empty()),
                conduct);
        fields.finish();
        return built;
    }

    private <T> WorkspaceSpecBuilder setAll(String section, Collection<T> members, Function<T, Value> toValue) {
        return set(section, members.stream().map(toValue).toList());
    }

    private WorkspaceSpecBuilder set(String path, Object content) {
        spec = spec.with(path, Objects.requireNonNull(content, path));
        return this;
    }
}

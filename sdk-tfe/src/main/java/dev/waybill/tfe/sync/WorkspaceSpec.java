package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.DataLookup;
import dev.waybill.tfe.sync.internal.reading.Manifest;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import dev.waybill.tfe.sync.internal.workspace.WorkspaceManifest;
import dev.waybill.tfe.sync.internal.workspace.WorkspacePlanner;
import dev.waybill.tfe.sync.internal.workspace.WorkspaceRuns;
import dev.waybill.tfe.workspaces.ExecutionMode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a workspace should be like: its settings, variables, access and links, and the runs to start.
 *
 * <p>From a {@link #builder}, what the spec leaves out is left alone, and lists merge. A {@linkplain #fromManifest
 * manifest} keeps the operator's meaning: what it leaves out is <b>reset or deleted</b>.
 *
 * <p>The result's details have {@code workspaceID} and {@code terraformVersion}, and where there are any {@code
 * runStatus} and {@code plan} (each with {@code id} and {@code status}), {@code stateVersionID} and {@code destroyRunID}.
 */
public final class WorkspaceSpec extends SyncSpec {
    private static final String KIND = "Workspace";

    private WorkspaceSpec(SpecReading reading, WorkspaceRuns runs, Function<Fields, Optional<String>> valueFrom) {
        super(KIND, reading, new WorkspacePlanner(reading, runs, valueFrom));
    }

    /** Starts a spec that asks only for the workspace to exist. */
    public static Builder builder(String organization, String name) {
        return new Builder(organization, name);
    }

    /**
     * Reads the operator's {@code Workspace}, with its annotations. A required {@code valueFrom} is refused.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static WorkspaceSpec fromManifest(Value manifest) {
        return read(manifest, Optional.empty());
    }

    /**
     * Reads the operator's {@code Workspace}, and takes each {@code valueFrom} from the lookup now. The lookup is asked
     * only for Secrets and ConfigMaps of the manifest's namespace.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static WorkspaceSpec fromManifest(Value manifest, DataLookup lookup) {
        return read(manifest, Optional.of(lookup));
    }

    /**
     * Reads only what deleting needs, so that a manifest which is invalid, or whose Secrets have gone, can still be
     * deleted. The spec is paused, so it can never be synced by mistake.
     */
    public static WorkspaceSpec forDeletion(Value manifest) {
        WorkspaceRuns runs = WorkspaceManifest.runs(new Manifest(manifest, KIND));
        return read(
                WorkspaceManifest.forDeletion(manifest), manifest.get("spec").location(), runs);
    }

    private static WorkspaceSpec read(Value value, Optional<DataLookup> lookup) {
        return Manifest.read(
                value,
                KIND,
                manifest -> new WorkspaceSpec(
                        manifest,
                        WorkspaceManifest.runs(manifest),
                        from -> WorkspaceManifest.valueFrom(from, manifest.namespace(), lookup)));
    }

    private static WorkspaceSpec read(Value collected, String origin, WorkspaceRuns runs) {
        return SpecReading.ofBuilder(
                collected, origin, reading -> new WorkspaceSpec(reading, runs, from -> Optional.empty()));
    }

    /**
     * Describes a {@link WorkspaceSpec}. Whatever is not set is left as the server has it. A method that takes a list
     * declares the whole section, so an empty list removes the members that the spec had before. Problems are reported
     * together by {@link #build()}, under the names that a manifest would use. Not thread-safe.
     */
    public static final class Builder {
        private Value spec = Value.emptyMap();
        private Optional<WorkspaceRuns.Request> runRequest = Optional.empty();
        private boolean firstRun;
        private boolean runOnVariableChange;
        private int retries;

        private Builder(String organization, String name) {
            spec = spec.with("organization", organization).with("name", name);
        }

        /** The empty string clears it. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Where Terraform runs, relative to the configuration's root. */
        public Builder workingDirectory(String directory) {
            return set("workingDirectory", directory);
        }

        /** Whether a successful plan is applied without a person's confirmation. */
        public Builder autoApply(boolean autoApply) {
            return set("applyMethod", autoApply ? "auto" : "manual");
        }

        /** The same, for runs that a run trigger starts. */
        public Builder autoApplyRunTrigger(boolean autoApply) {
            return set("applyRunTrigger", autoApply ? "auto" : "manual");
        }

        /** May not be false with {@link DeletionPolicy#DESTROY}. */
        public Builder allowDestroyPlan(boolean allow) {
            return set("allowDestroyPlan", allow);
        }

        /** Remote or local. For agents, call {@link #agentPool} instead. */
        public Builder executionMode(ExecutionMode mode) {
            return set("executionMode", mode);
        }

        /** Has runs execute on this pool's agents. */
        public Builder agentPool(Ref pool) {
            return executionMode(ExecutionMode.AGENT).set("agentPool", pool.toValue());
        }

        /** A version, or a constraint such as {@code ~> 1.9.0}. */
        public Builder terraformVersion(String version) {
            return set("terraformVersion", version);
        }

        /** Changing it moves the workspace. */
        public Builder project(Ref project) {
            return set("project", project.toValue());
        }

        /** Links the workspace to a repository. */
        public Builder versionControl(VersionControlSpec link) {
            return set("versionControl", link.toValue());
        }

        /** The key with which runs fetch private modules. */
        public Builder sshKey(Ref key) {
            return set("sshKey", key.toValue());
        }

        /**
         * Any other attribute that the server shows as it was written, under the API's name, such as {@code
         * assessments-enabled}. The value is anything that {@link Value#of} takes, and appears in plans.
         */
        public Builder setting(String attribute, Object value) {
            return set(Value.pathOf("settings", attribute), value);
        }

        /** Flat tags, which the server keeps in lower case. */
        public Builder tags(Collection<String> tags) {
            return set("tags", List.copyOf(tags));
        }

        /** Terraform's input variables. */
        public Builder terraformVariables(Collection<VariableSpec> variables) {
            return setAll("terraformVariables", variables, VariableSpec::toValue);
        }

        /** The environment of runs. */
        public Builder environmentVariables(Collection<VariableSpec> variables) {
            return setAll("environmentVariables", variables, VariableSpec::toValue);
        }

        /** The variable sets attached to the workspace itself. Global sets and a project's sets are never detached. */
        public Builder variableSets(Collection<Ref> sets) {
            return setAll("variableSets", sets, Ref::toValue);
        }

        /** What each team may do. */
        public Builder teamAccess(Collection<WorkspaceAccessSpec> grants) {
            return setAll("teamAccess", grants, WorkspaceAccessSpec::toValue);
        }

        /** The workspaces in which an apply queues a run here. */
        public Builder runTriggers(Collection<Ref> sources) {
            return setAll("runTriggers", sources, Ref::toValue);
        }

        /** The organization's run tasks that take part in runs. */
        public Builder runTasks(Collection<RunTaskSpec> tasks) {
            return setAll("runTasks", tasks, RunTaskSpec::toValue);
        }

        /** Who hears about runs. No two may have the same name. */
        public Builder notifications(Collection<NotificationSpec> notifications) {
            return setAll("notifications", notifications, NotificationSpec::toValue);
        }

        /** Lets these workspaces read this one's state, and stops sharing it with the whole organization. */
        public Builder shareStateWith(Collection<Ref> consumers) {
            return set(
                    "remoteStateSharing",
                    Map.of("workspaces", consumers.stream().map(Ref::toValue).toList()));
        }

        /** Lets every workspace of the organization read this one's state. */
        public Builder shareStateWithAll() {
            return set("remoteStateSharing", Map.of("allWorkspaces", true));
        }

        /** Applies to every list that the spec declares. {@link ManagementPolicy#MERGE} by default. */
        public Builder managementPolicy(ManagementPolicy policy) {
            return set("managementPolicy", policy);
        }

        /** Any of the four. {@link DeletionPolicy#RETAIN} by default. */
        public Builder deletionPolicy(DeletionPolicy policy) {
            return set("deletionPolicy", policy);
        }

        /** Takes over a workspace that already has the name. By default that is a {@link SyncConflictException}. */
        public Builder adopt(boolean adopt) {
            return set("adopt", adopt);
        }

        /** Skips syncing, but not deletion. */
        public Builder paused(boolean paused) {
            return set("paused", paused);
        }

        /** Queues a run if the workspace has never had one, once it has a configuration and all else is in place. */
        public Builder firstRun(boolean firstRun) {
            this.firstRun = firstRun;
            return this;
        }

        /** Queues one run after a sync that changes variables or variable sets, if the workspace has run before. */
        public Builder runOnVariableChange(boolean run) {
            this.runOnVariableChange = run;
            return this;
        }

        /** Queues one run for this request's key. While deleting, a new key tries a failed destroy again instead. */
        public Builder requestRun(RunRequest request) {
            this.runRequest = Optional.of(request.request);
            return this;
        }

        /** How many more times a run or destroy that errors is tried, after 10 s, then 20 s and so on. None by default. */
        public Builder maxRetries(int retries) {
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
            return read(spec, "Workspace spec", runs);
        }

        private <T> Builder setAll(String section, Collection<T> members, Function<T, Value> toValue) {
            return set(section, members.stream().map(toValue).toList());
        }

        private Builder set(String path, Object content) {
            spec = spec.with(path, Objects.requireNonNull(content, path));
            return this;
        }
    }
}

package dev.waybill.tfe.workspaces;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.assessments.AssessmentResult;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.organizations.Organization;
import dev.waybill.tfe.projects.Project;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.sshkeys.SshKey;
import dev.waybill.tfe.state.StateVersion;
import dev.waybill.tfe.state.StateVersionOutput;
import dev.waybill.tfe.tags.EffectiveTagBinding;
import dev.waybill.tfe.tags.TagBinding;
import dev.waybill.tfe.variables.Variable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One Terraform root with one state, and the settings under which it runs. */
public final class Workspace extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Workspace(ApiObject source) {
        super(source);
    }

    /** Returns the name, which is unique in the organization and can be changed. */
    public String name() {
        return text("name");
    }

    /** Returns the text shown under the name. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns where runs execute, whether set here or inherited. */
    public Optional<ExecutionMode> executionMode() {
        return optionalChoice("execution-mode", ExecutionMode::of);
    }

    /** Returns which settings are the workspace's own and not inherited. */
    public SettingOverwrites settingOverwrites() {
        return view("setting-overwrites", SettingOverwrites::new);
    }

    /** Returns the exact version or the constraint that runs use. */
    public Optional<String> terraformVersion() {
        return optionalText("terraform-version");
    }

    /** Returns the folder of the configuration in which Terraform runs; empty or blank for the root. */
    public Optional<String> workingDirectory() {
        return optionalText("working-directory");
    }

    /** Tells whether a successful plan is applied with no confirmation. */
    public boolean autoApply() {
        return flag("auto-apply");
    }

    /** Tells whether runs that a run trigger queued are applied with no confirmation. */
    public boolean autoApplyRunTrigger() {
        return flag("auto-apply-run-trigger");
    }

    /** Tells whether destroy runs may be queued. */
    public boolean allowDestroyPlan() {
        return flag("allow-destroy-plan");
    }

    /** Tells whether the server checks periodically for drift. */
    public boolean assessmentsEnabled() {
        return flag("assessments-enabled");
    }

    /** Returns when drift was last checked, if ever. */
    public Optional<Instant> lastAssessmentResultAt() {
        return optionalTime("last-assessment-result-at");
    }

    /** Returns when the server will destroy the infrastructure, if that is scheduled. */
    public Optional<Instant> autoDestroyAt() {
        return optionalTime("auto-destroy-at");
    }

    /** Returns the idle time after which the infrastructure is destroyed, such as {@code 14d}. */
    public Optional<String> autoDestroyActivityDuration() {
        return optionalText("auto-destroy-activity-duration");
    }

    /** Returns the progress of a scheduled destroy. */
    public Optional<String> autoDestroyStatus() {
        return optionalText("auto-destroy-status");
    }

    /** Tells whether the project's idle time applies here. */
    public boolean inheritsProjectAutoDestroy() {
        return flag("inherits-project-auto-destroy");
    }

    /** Returns the connected repository, or empty where configuration is uploaded. */
    public Optional<VcsRepo> vcsRepo() {
        return optionalView("vcs-repo", VcsRepo::new);
    }

    /** Returns the connected repository's name, such as {@code acme/network}. */
    public Optional<String> vcsRepoIdentifier() {
        return optionalText("vcs-repo-identifier");
    }

    /** Tells whether a push starts a run only if it changes a matching path. */
    public boolean fileTriggersEnabled() {
        return flag("file-triggers-enabled");
    }

    /** Returns the folders whose changes start a run, besides the working directory. */
    public List<String> triggerPrefixes() {
        return texts("trigger-prefixes");
    }

    /** Returns the globs whose changes start a run, in place of the prefixes and the working directory. */
    public List<String> triggerPatterns() {
        return texts("trigger-patterns");
    }

    /** Tells whether pushes start runs even before the first has been queued by hand. */
    public boolean queueAllRuns() {
        return flag("queue-all-runs");
    }

    /** Tells whether pull requests get a plan. */
    public boolean speculativeEnabled() {
        return flag("speculative-enabled");
    }

    /** Tells whether logs are lines of JSON and not plain text. */
    public boolean structuredRunOutputEnabled() {
        return flag("structured-run-output-enabled");
    }

    /** Tells whether every workspace of the organization may read the outputs. */
    public boolean globalRemoteState() {
        return flag("global-remote-state");
    }

    /** Tells whether every workspace of the project may read the outputs. */
    public boolean projectRemoteState() {
        return flag("project-remote-state");
    }

    /** Tells whether state and plans are encrypted with the organization's own key. */
    public boolean hyokEnabled() {
        return flag("hyok-enabled");
    }

    /** Tells whether a run, user or team holds the lock. */
    public boolean locked() {
        return flag("locked");
    }

    /** Returns what the holder of the lock gave as the reason. */
    public Optional<String> lockedReason() {
        return optionalText("locked-reason");
    }

    /** Returns the flat tags, in lower case. Tags with values are tag bindings. */
    public List<String> tagNames() {
        return texts("tag-names");
    }

    /** Returns how many resources the current state manages. */
    public Optional<Integer> resourceCount() {
        return optionalInteger("resource-count");
    }

    /** Returns the mean length of recent plans, in milliseconds. */
    public Optional<Integer> planDurationAverage() {
        return optionalInteger("plan-duration-average");
    }

    /** Returns the mean length of recent applies, in milliseconds. */
    public Optional<Integer> applyDurationAverage() {
        return optionalInteger("apply-duration-average");
    }

    /** Returns how many recent runs failed a policy check. */
    public Optional<Integer> policyCheckFailures() {
        return optionalInteger("policy-check-failures");
    }

    /** Returns how many recent runs ended in an error. */
    public Optional<Integer> runFailures() {
        return optionalInteger("run-failures");
    }

    /** Returns what created the workspace. */
    public Optional<WorkspaceSource> source() {
        return optionalChoice("source", WorkspaceSource::of);
    }

    /** Returns the name under which the creating application introduced itself. */
    public Optional<String> sourceName() {
        return optionalText("source-name");
    }

    /** Returns the creating application's address. */
    public Optional<String> sourceUrl() {
        return optionalText("source-url");
    }

    /** Returns the registry module behind a no-code workspace. */
    public Optional<String> sourceModuleId() {
        return optionalText("source-module-id");
    }

    /** Tells whether a no-code workspace's module has a newer version. */
    public boolean noCodeUpgradeAvailable() {
        return flag("no-code-upgrade-available");
    }

    /** Returns in words how long old states are kept. */
    public Optional<String> effectiveStateVersionRetention() {
        return optionalText("effective-state-version-retention-desc");
    }

    /** Returns in words how long the data of runs is kept. */
    public Optional<String> effectiveRunDataRetention() {
        return optionalText("effective-run-data-retention-desc");
    }

    /** Returns the legacy environment, which is {@code default} on current servers. */
    public Optional<String> environment() {
        return optionalText("environment");
    }

    /** Tells whether runs execute remotely; an older, coarser form of {@link #executionMode()}. */
    public boolean operations() {
        return flag("operations");
    }

    /** Tells whether a destroy run could be queued now. */
    public boolean isDestroyable() {
        return flag("actions.is-destroyable");
    }

    /** Returns what the token may do here. */
    public WorkspacePermissions permissions() {
        return view("permissions", WorkspacePermissions::new);
    }

    /** Returns when the workspace was made. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns when its settings last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns when its state last changed, or when it was made if it has none. */
    public Optional<Instant> latestChangeAt() {
        return optionalTime("latest-change-at");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the project that holds the workspace. */
    public Related<Project> project() {
        return related("project", Project::new);
    }

    /** Returns the pool that executes runs in agent mode. */
    public Related<AgentPool> agentPool() {
        return related("agent-pool", AgentPool::new);
    }

    /** Returns the key with which runs fetch private modules. */
    public Related<SshKey> sshKey() {
        return related("ssh-key", SshKey::new);
    }

    /** Returns the run, user or team that holds the lock. */
    public Related<LockHolder> lockedBy() {
        return related("locked-by", LockHolder::new);
    }

    /** Returns the run in progress, or else the last one; never a speculative plan. */
    public Related<Run> currentRun() {
        return related("current-run", Run::new);
    }

    /** Returns the same run as {@link #currentRun()}, under the API's older name. */
    public Related<Run> latestRun() {
        return related("latest-run", Run::new);
    }

    /** Returns the configuration that a new run would use. */
    public Related<ConfigurationVersion> currentConfigurationVersion() {
        return related("current-configuration-version", ConfigurationVersion::new);
    }

    /** Returns the state that a new run would start from. */
    public Related<StateVersion> currentStateVersion() {
        return related("current-state-version", StateVersion::new);
    }

    /** Returns the last check for drift. */
    public Related<AssessmentResult> currentAssessmentResult() {
        return related("current-assessment-result", AssessmentResult::new);
    }

    /** Returns the README of the current configuration. */
    public Related<WorkspaceReadme> readme() {
        return related("readme", WorkspaceReadme::new);
    }

    /** Returns the module version from which a no-code workspace was made. */
    public Related<ApiObject> noCodeModuleVersion() {
        return related("no-code-module-version", Function.identity());
    }

    /** Returns the current outputs, with the values of sensitive ones withheld. */
    public RelatedList<StateVersionOutput> outputs() {
        return relatedList("outputs", StateVersionOutput::new);
    }

    /** Returns the workspace's own variables. */
    public RelatedList<Variable> variables() {
        return relatedList("vars", Variable::new);
    }

    /** Returns the tags with values that are set on the workspace itself. */
    public RelatedList<TagBinding> tagBindings() {
        return relatedList("tag-bindings", TagBinding::new);
    }

    /** Returns those tags together with the ones inherited from the project. */
    public RelatedList<EffectiveTagBinding> effectiveTagBindings() {
        return relatedList("effective-tag-bindings", EffectiveTagBinding::new);
    }

    /** Returns how many recent runs the averages and failure counts cover. */
    public Optional<Integer> recentRunCount() {
        return optionalInteger("workspace-kpis-runs-count").or(() -> optionalInteger("workspace-kpis-run-count"));
    }
}

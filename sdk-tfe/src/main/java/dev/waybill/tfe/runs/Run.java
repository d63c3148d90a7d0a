package dev.waybill.tfe.runs;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.comments.Comment;
import dev.waybill.tfe.comments.RunEvent;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.costestimates.CostEstimate;
import dev.waybill.tfe.policies.PolicyCheck;
import dev.waybill.tfe.runtasks.TaskStage;
import dev.waybill.tfe.state.StateVersion;
import dev.waybill.tfe.users.User;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One pass of a workspace through plan, checks and apply. */
public final class Run extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Run(ApiObject source) {
        super(source);
    }

    /** Returns where the run stood when it was read. */
    public RunStatus status() {
        return choice("status", RunStatus::of);
    }

    /** Returns what can be done with it now. */
    public RunActions actions() {
        return view("actions", RunActions::new);
    }

    /** Returns what the token may do with it. */
    public RunPermissions permissions() {
        return view("permissions", RunPermissions::new);
    }

    /** Returns the text that it was given, or the commit's message. */
    public Optional<String> message() {
        return optionalText("message");
    }

    /** Returns what started it. */
    public Optional<RunSource> source() {
        return optionalChoice("source", RunSource::of);
    }

    /** Returns why it was started, such as {@code manual}. */
    public Optional<String> triggerReason() {
        return optionalText("trigger-reason");
    }

    /** Returns the name of the workspace whose apply started it. */
    public Optional<String> triggeringSourceName() {
        return optionalText("triggering-source-name");
    }

    /** Tells whether the plan would change anything. False until there is a plan. */
    public boolean hasChanges() {
        return flag("has-changes");
    }

    /** Tells whether it destroys everything. */
    public boolean isDestroy() {
        return flag("is-destroy");
    }

    /** Tells whether it is speculative and can never be applied. */
    public boolean planOnly() {
        return flag("plan-only");
    }

    /** Tells whether its plan is kept to be applied later. */
    public boolean savePlan() {
        return flag("save-plan");
    }

    /** Tells whether the state is refreshed before planning. */
    public boolean refresh() {
        return flag("refresh");
    }

    /** Tells whether it updates the state and nothing else. */
    public boolean refreshOnly() {
        return flag("refresh-only");
    }

    /** Tells whether it applies with no confirmation. */
    public boolean autoApply() {
        return flag("auto-apply");
    }

    /** Tells whether it may apply with no changes. */
    public boolean allowEmptyApply() {
        return flag("allow-empty-apply");
    }

    /** Tells whether configuration may be generated for imported resources. */
    public boolean allowConfigGeneration() {
        return flag("allow-config-generation");
    }

    /** Tells whether Terraform logs verbosely. */
    public boolean debuggingMode() {
        return flag("debugging-mode");
    }

    /** Returns the addresses to which it is limited; none means all. */
    public List<String> targetAddrs() {
        return texts("target-addrs");
    }

    /** Returns the addresses that it replaces whether or not they changed. */
    public List<String> replaceAddrs() {
        return texts("replace-addrs");
    }

    /** Returns the Terraform actions that it invokes. */
    public List<String> invokeActionAddrs() {
        return texts("invoke-action-addrs");
    }

    /** Returns the folders of policies that it evaluates. */
    public List<String> policyPaths() {
        return texts("policy-paths");
    }

    /** Returns the input variables that were given for this run alone. */
    public List<RunVariable> variables() {
        return views("variables", RunVariable::new);
    }

    /** Returns the version of Terraform that it uses. */
    public Optional<String> terraformVersion() {
        return optionalText("terraform-version");
    }

    /** Returns its place in line, which only {@link Runs#listQueue} tells. */
    public Optional<Integer> positionInQueue() {
        return optionalInteger("position-in-queue");
    }

    /** Returns when it was queued. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns when someone asked for it to stop. */
    public Optional<Instant> canceledAt() {
        return optionalTime("canceled-at");
    }

    /** Returns when the wait after a cancel ends and it can be killed. */
    public Optional<Instant> forceCancelAvailableAt() {
        return optionalTime("force-cancel-available-at");
    }

    /** Returns the workspace that it runs in. */
    public Related<Workspace> workspace() {
        return related("workspace", Workspace::new);
    }

    /** Returns the configuration that it plans. */
    public Related<ConfigurationVersion> configurationVersion() {
        return related("configuration-version", ConfigurationVersion::new);
    }

    /** Returns its plan phase. */
    public Related<PlanPhase> plan() {
        return related("plan", PlanPhase::new);
    }

    /** Returns its apply phase, which exists from the start. */
    public Related<ApplyPhase> apply() {
        return related("apply", ApplyPhase::new);
    }

    /** Returns the state that it started from. */
    public Related<StateVersion> inputStateVersion() {
        return related("input-state-version", StateVersion::new);
    }

    /** Returns the estimate, where the organization has them. */
    public Related<CostEstimate> costEstimate() {
        return related("cost-estimate", CostEstimate::new);
    }

    /** Returns who queued it. */
    public Related<User> createdBy() {
        return related("created-by", User::new);
    }

    /** Returns who approved the apply. */
    public Related<User> confirmedBy() {
        return related("confirmed-by", User::new);
    }

    /** Returns who stopped it. */
    public Related<User> canceledBy() {
        return related("canceled-by", User::new);
    }

    /** Returns the workspace whose apply started it. */
    public Related<Workspace> triggeringSource() {
        return related("triggering-source", Workspace::new);
    }

    /** Returns the run whose apply started it. */
    public Related<Run> triggeringRun() {
        return related("triggering-run", Run::new);
    }

    /** Returns its Sentinel checks. */
    public RelatedList<PolicyCheck> policyChecks() {
        return relatedList("policy-checks", PolicyCheck::new);
    }

    /** Returns the stages at which run tasks and policies are evaluated. */
    public RelatedList<TaskStage> taskStages() {
        return relatedList("task-stages", TaskStage::new);
    }

    /** Returns the evaluations of Terraform policies. */
    public RelatedList<ApiObject> tfPolicyEvaluations() {
        return relatedList("tf-policy-evaluations", Function.identity());
    }

    /** Returns its timeline. */
    public RelatedList<RunEvent> runEvents() {
        return relatedList("run-events", RunEvent::new);
    }

    /** Returns what people wrote on it. */
    public RelatedList<Comment> comments() {
        return relatedList("comments", Comment::new);
    }

    /** Returns when each step so far happened, under the API's keys, such as {@code planned-at}. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }
}

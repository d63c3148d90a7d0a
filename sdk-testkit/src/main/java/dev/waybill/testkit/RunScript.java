package dev.waybill.testkit;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.execution.Address;
import dev.waybill.testkit.internal.tfe.execution.Job;
import dev.waybill.testkit.internal.tfe.execution.Script;
import dev.waybill.testkit.internal.tfe.execution.Script.Change;
import dev.waybill.testkit.internal.tfe.execution.Script.Output;
import dev.waybill.testkit.internal.tfe.execution.Script.Verdict;
import java.math.BigDecimal;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How one simulated run of a {@link FakeTfe} goes. Immutable: each method returns a changed copy.
 *
 * <p>The script supplies what Terraform, policies and tasks would; the queue, confirmation and state stay the server's.
 * A script that names no resource creates or updates {@code terraform_data.simulated}. A destroy run ignores the
 * resources and outputs named here and removes all that the state holds.
 */
public final class RunScript {
    private final Script script;

    private RunScript(Script script) {
        this.script = script;
    }

    /** The plan has changes and the apply succeeds. */
    public static RunScript succeeds() {
        return new RunScript(new Script());
    }

    /** The plan finds nothing to do. */
    public static RunScript noChanges() {
        return succeeds().with(next -> next.noChanges = true);
    }

    /** The plan fails, with a diagnostic that has this summary in its log. */
    public static RunScript planError(String summary) {
        return succeeds().with(next -> next.planError = summary);
    }

    /** The plan has changes; the apply fails with this diagnostic and leaves the state as it was. */
    public static RunScript applyError(String summary) {
        return succeeds().with(next -> next.applyError = summary);
    }

    /** Plans to create the resource at this address, such as {@code module.a.aws_s3_bucket.b["c"]}. */
    public RunScript creates(String address) {
        return change(address, Change.CREATE);
    }

    /** Plans to update a resource in place. */
    public RunScript updates(String address) {
        return change(address, Change.UPDATE);
    }

    /** Plans to destroy a resource and create it again. */
    public RunScript replaces(String address) {
        return change(address, Change.REPLACE);
    }

    /** Plans to destroy a resource. */
    public RunScript destroys(String address) {
        return change(address, Change.DELETE);
    }

    /** Applying sets this output, to anything {@link Value#of} takes. Other outputs stay; null removes this one. */
    public RunScript output(String name, @Nullable Object value) {
        return with(next -> next.outputs.put(name, new Output(Value.of(value), false)));
    }

    /** Applying sets this output and marks it sensitive. */
    public RunScript sensitiveOutput(String name, Object value) {
        return with(next -> next.outputs.put(name, new Output(Value.of(value), true)));
    }

    /** Adds a cost estimate that proposes this monthly cost. */
    public RunScript costEstimate(BigDecimal monthlyCost) {
        return with(next -> next.monthlyCost = monthlyCost);
    }

    /** Adds a policy check that passes. */
    public RunScript policyPasses() {
        return with(next -> next.policy = Verdict.PASS);
    }

    /** Adds a policy check that a person must override; a plan-only run ends as {@code policy_soft_failed}. */
    public RunScript policySoftFails() {
        return with(next -> next.policy = Verdict.NEEDS_OVERRIDE);
    }

    /** Adds a policy check that ends the run as {@code errored}. */
    public RunScript policyHardFails() {
        return with(next -> next.policy = Verdict.FAIL);
    }

    /** Adds a post-plan task stage that passes. */
    public RunScript taskPasses() {
        return with(next -> next.task = Verdict.PASS);
    }

    /** Adds a post-plan task stage that a person must override. */
    public RunScript taskNeedsOverride() {
        return with(next -> next.task = Verdict.NEEDS_OVERRIDE);
    }

    /** Adds a post-plan task stage that ends the run as {@code errored}. */
    public RunScript taskFails() {
        return with(next -> next.task = Verdict.FAIL);
    }

    /** Stays in a passing status, such as {@code plan_queued} or {@code applying}, until {@link FakeTfe#resume}. */
    public RunScript pausesAt(String status) {
        return with(next -> next.pauses.add(status));
    }

    /** Spends a step in this status, which may be one that no client knows, between leaving the queue and planning. */
    public RunScript passesThrough(String status) {
        return with(next -> next.extraStatuses.add(status));
    }

    /** Accepts a cancel and carries on, so that only a force-cancel, a minute later, stops it. */
    public RunScript ignoresCancel() {
        return with(next -> next.ignoresCancel = true);
    }

    Script script() {
        return script;
    }

    private RunScript change(String address, Change change) {
        return with(next -> next.changes.put(Address.parse(address), change));
    }

    private RunScript with(Consumer<Script> edit) {
        Script copy = new Script(script);
        edit.accept(copy);
        return new RunScript(copy);
    }

    /** The run that a {@link FakeTfe.Builder#defaultScript default script} is asked about. Immutable. */
    public static final class Context {
        private final Job job;

        Context(Job job) {
            this.job = job;
        }

        /** As it was when the run was created. */
        public String workspaceName() {
            return job.workspaceName();
        }

        /** Whether the run destroys everything. */
        public boolean isDestroy() {
            return job.isDestroy();
        }

        /** The configuration's regular files under the working directory, with paths relative to it. */
        public FileSet files() {
            return job.files();
        }

        /** The Terraform variables in force, from sets, workspace and run, each as an HCL expression. */
        public Map<String, String> variables() {
            return job.variables();
        }
    }
}

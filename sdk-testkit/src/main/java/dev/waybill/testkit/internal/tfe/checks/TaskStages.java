package dev.waybill.testkit.internal.tfe.checks;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.execution.Script.Verdict;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.frame.Request;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.lifecycle.RunSteps;
import dev.waybill.testkit.internal.tfe.lifecycle.Webhooks;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.organizations.Accounts;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The task stages of a run. A task passes unless the script says otherwise, or its receiver is really asked. */
public final class TaskStages implements Area {
    private static final String TYPE = "task-stages";
    private static final String RESULTS = "task-results";
    private static final String LEVEL = "workspace-task-enforcement-level";
    private static final Duration CALLBACK_TIME = Duration.ofMinutes(10);
    private static final Schema CALLBACK = new Schema()
            .text("status", "passed|failed|running")
            .texts("message", "url")
            .required("status");

    private final World world;
    private final RunSteps steps;
    private final Webhooks webhooks;
    private final Accounts accounts;
    private final PolicyEvaluations evaluations;

    /** For each running stage, what follows once all its results are in. */
    private final Map<Resource, Runnable> waiting = new HashMap<>();

    public TaskStages(
            World world, RunSteps steps, Webhooks webhooks, Accounts accounts, PolicyEvaluations evaluations) {
        this.evaluations = evaluations;
        this.world = world;
        this.steps = steps;
        this.webhooks = webhooks;
        this.accounts = accounts;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /runs/{}/task-stages",
                call -> call.page(TYPE, call.target().children(TYPE)));
        router.on("GET /task-stages/{}", Call::show);

        router.on("POST /task-stages/{}/actions/override", call -> {
            steps.override(call.target());
            evaluations.override(call.target());
            return call.ok(call.target().status("passed", world.timeline.stamp()));
        });
        router.on("GET /task-results/{}", Call::show);
        router.on("PATCH /task-results/{}/callback", this::callback);
    }

    public void attach(Run run) {
        for (String name : Tasks.STAGES) {
            if (run.flag("plan-only") && name.endsWith("apply")) {
                continue;
            }
            Map<Resource, Attributes> tasks = tasksAt(run.workspace(), name);
            if (!tasks.isEmpty()
                    || (name.equals("post_plan") && (run.script.task != null || PolicyEvaluations.areDue(run)))) {
                Resource stage = started(world.add(run, TYPE, "ts"), name);
                stage.set("permissions", Documents.allowing("override override-tasks override-policy"))
                        .compute("actions", () -> Map.of("is-overridable", run.awaitsOverrideOf(stage)))
                        .relate("run", run)
                        .computeMany(RESULTS, () -> stage.children(RESULTS))
                        .computeMany(PolicyEvaluations.TYPE, () -> stage.children(PolicyEvaluations.TYPE));
                if (name.equals("post_plan")) {
                    evaluations.attach(run, stage);
                }
                tasks.forEach((task, use) -> started(world.add(stage, RESULTS, "taskrs"), name)
                        .set("message", null)
                        .set("url", null)
                        .set("task-id", task.id())
                        .set("task-name", task.name())
                        .set("task-url", task.get("url"))
                        .set("is-speculative", run.flag("plan-only"))
                        .set(LEVEL, use.get("enforcement-level"))
                        .set("workspace-task-id", use instanceof Resource attached ? attached.id() : null)
                        .relate("task-stage", stage));
            }
        }
        run.computeMany(TYPE, () -> run.children(TYPE));
    }

    /** Runs the stage of this name, if the run has one, and goes on unless it fails. */
    public void run(Run run, String name, Runnable next) {
        run.children(TYPE, stage -> stage.text("stage").equals(name)).stream()
                .findFirst()
                .ifPresentOrElse(
                        stage -> {
                            stage.status("running", world.timeline.stamp());
                            steps.enter(run, name + "_running", () -> {
                                waiting.put(
                                        stage,
                                        () -> conclude(run, stage, () -> steps.enter(run, name + "_completed", next)));
                                stage.children(RESULTS).forEach(result -> ask(run, result));
                                settle(stage);
                            });
                        },
                        next);
    }

    private Resource started(Resource resource, String stage) {
        String now = world.timeline.stamp();
        return resource.set("stage", stage)
                .set("status", "pending")
                .set("status-timestamps", Map.of())
                .set("created-at", now)
                .set("updated-at", now);
    }

    private static Map<Resource, Attributes> tasksAt(Resource workspace, String stage) {
        Map<Resource, Attributes> uses = new LinkedHashMap<>();
        workspace
                .owner()
                .children("tasks", task -> task.nested("global-configuration").flag("enabled"))
                .forEach(task -> uses.put(task, task.nested("global-configuration")));
        workspace
                .children(Tasks.ATTACHED)
                .forEach(attached -> uses.put(attached.one("task").orElseThrow(), attached));
        uses.entrySet()
                .removeIf(use -> !use.getKey().flag("enabled")
                        || !use.getValue().strings("stages").contains(stage));
        return uses;
    }

    private void ask(Run run, Resource result) {
        Optional<Verdict> scripted = scripted(run, result);
        String url = result.text("task-url");
        if (scripted.isPresent() || !webhooks.reaches(url)) {
            result.status(scripted.orElse(Verdict.PASS) == Verdict.PASS ? "passed" : "failed", world.timeline.stamp());
            return;
        }
        result.status("running", world.timeline.stamp());
        byte[] body = Value.of(request(run, result)).toJson().getBytes(UTF_8);
        String key = world.find("tasks", result.text("task-id"))
                .map(task -> task.text("hmac-key"))
                .orElse("");
        webhooks.queue(
                url,
                Map.of("X-TFC-Task-Signature", key.isEmpty() ? "" : Webhooks.signature(key, body)),
                body,
                receipt -> {
                    if (!receipt.successful()) {
                        giveUp(result, "The task's receiver answered " + receipt.code());
                    }
                });
        world.timeline.after(CALLBACK_TIME, () -> giveUp(result, "The task sent no result in time"));
    }

    private Object request(Run run, Resource result) {
        String api = world.address + Request.API;
        String configuration = run.one("configuration-version").orElseThrow().id();
        Attributes commit = run.commit();
        Map<String, @Nullable Object> request = object(
                "payload_version",
                1,
                "stage",
                result.get("stage"),
                "access_token",
                accounts.issue(result),
                "capabilities",
                Map.of("outcomes", false),
                "configuration_version_id",
                configuration,
                "configuration_version_download_url",
                api + "/configuration-versions/" + configuration + "/download",
                "is_speculative",
                run.flag("plan-only"),
                "organization_name",
                run.organization().name(),
                "run_app_url",
                run.pageUrl(world.address),
                "run_created_at",
                run.get("created-at"),
                "run_created_by",
                run.creatorName(),
                "run_id",
                run.id(),
                "run_message",
                run.get("message"),
                "task_result_callback_url",
                api + "/task-results/" + result.id() + "/callback",
                "task_result_enforcement_level",
                result.get(LEVEL),
                "task_result_id",
                result.id(),
                "vcs_branch",
                commit.get("branch"),
                "vcs_commit_url",
                commit.get("commit-url"),
                "vcs_pull_request_url",
                null,
                "vcs_repo_url",
                commit.get("clone-url"),
                "workspace_app_url",
                run.workspaceUrl(world.address),
                "workspace_id",
                run.workspace().id(),
                "workspace_name",
                run.workspace().name(),
                "workspace_working_directory",
                run.workspace().get("working-directory"));
        if (!result.text("stage").equals("pre_plan")) {
            request.put("plan_json_api_url", api + "/plans/" + run.plan.id() + "/json-output");
        }
        return request;
    }

    private Reply callback(Call call) {
        Resource result = call.target();
        if (!call.user.text("username").equals(Accounts.serviceName(result))) {
            throw Refusal.of(401, "unauthorized", "A callback needs the access_token of its own request");
        }
        Attributes reported = CALLBACK.merge(result, call.input(RESULTS).attributes());
        if (!result.status().equals("running")) {
            throw Refusal.unprocessable("The task result is already " + result.status());
        }
        result.setAll(reported).stamp(reported.text("status"), world.timeline.stamp());
        settle(result.owner());
        return call.ok(result);
    }

    private void giveUp(Resource result, String message) {
        if (result.status().equals("running")) {
            result.set("message", message).status("errored", world.timeline.stamp());
            settle(result.owner());
        }
    }

    private void settle(Resource stage) {
        if (stage.children(RESULTS, result -> result.status().equals("running")).isEmpty()) {
            Runnable next = waiting.remove(stage);
            if (next != null && ((Run) stage.owner()).isActive()) {
                next.run();
            }
        }
    }

    private void conclude(Run run, Resource stage, Runnable next) {
        boolean blocked = !stage.text("stage").equals("post_apply")
                && !stage.children(
                                RESULTS,
                                result -> !result.status().equals("passed")
                                        && result.text(LEVEL).equals("mandatory"))
                        .isEmpty();
        Verdict verdict = scripted(run, stage)
                .orElse(blocked ? Verdict.FAIL : Verdict.PASS)
                .orWorse(evaluations.evaluate(run, stage));
        stage.status(
                verdict == Verdict.PASS ? "passed" : verdict == Verdict.FAIL ? "failed" : "awaiting_override",
                world.timeline.stamp());
        switch (verdict) {
            case PASS -> next.run();
            case FAIL -> steps.finish(run, "errored");
            case NEEDS_OVERRIDE -> steps.awaitOverride(run, "post_plan_awaiting_decision", next);
        }
    }

    private static Optional<Verdict> scripted(Run run, Resource stageOrResult) {
        return Optional.ofNullable(run.script.task)
                .filter(verdict -> stageOrResult.text("stage").equals("post_plan"));
    }
}

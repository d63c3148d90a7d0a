package dev.waybill.testkit.internal.tfe.checks;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.testkit.internal.tfe.execution.Script.Verdict;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.lifecycle.RunSteps;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import java.util.Map;

/** The cost estimate and policy check that a script gives a run. */
public final class RunChecks implements Area {
    private static final String POLICY = "policy-checks";

    private final World world;
    private final RunSteps steps;

    public RunChecks(World world, RunSteps steps) {
        this.world = world;
        this.steps = steps;
    }

    @Override
    public void addRoutes(Router router) {
        router.on("GET /cost-estimates/{}", Call::show);
        router.on(
                "GET /cost-estimates/{}/output",
                call -> output("Proposed monthly cost: " + call.target().text("proposed-monthly-cost")));
        router.on(
                "GET /runs/{}/policy-checks",
                call -> call.page(POLICY, call.target().children(POLICY)));
        router.on("GET /policy-checks/{}", Call::show);
        router.on(
                "GET /policy-checks/{}/output",
                call -> output(
                        "Sentinel Result: " + call.target().nested("result").flag("result")));
        router.on("POST /policy-checks/{}/actions/override", call -> {
            steps.override(call.target());
            return call.ok(call.target().status("overridden", world.timeline.stamp()));
        });
    }

    public void attach(Run run) {
        if (run.script.monthlyCost != null) {
            run.relate(
                    "cost-estimate",
                    world.add(run, "cost-estimates", "ce")
                            .status("pending", world.timeline.stamp())
                            .set("error-message", null));
        }
        if (run.script.policy != null) {
            Resource check = world.add(run, POLICY, "polchk");
            check.set("status", "pending")
                    .set("status-timestamps", Map.of())
                    .set("scope", "organization")
                    .set("result", null)
                    .set("permissions", Documents.allowing("override"))
                    .compute("actions", () -> Map.of("is-overridable", run.awaitsOverrideOf(check)))
                    .relate("run", run)
                    .withoutSelfLink()
                    .link("output", "/policy-checks/" + check.id() + "/output");
        }
        run.computeMany(POLICY, () -> run.children(POLICY));
    }

    public void run(Run run, Runnable next) {
        Runnable policy = () ->
                run.related(POLICY).stream().findFirst().ifPresentOrElse(check -> checkPolicy(run, check, next), next);
        run.one("cost-estimate").ifPresentOrElse(estimate -> estimate(run, estimate, policy), policy);
    }

    private void estimate(Run run, Resource estimate, Runnable next) {
        estimate.status("queued", world.timeline.stamp());
        steps.enter(run, "cost_estimating", () -> {
            String cost = requireNonNull(run.script.monthlyCost).toPlainString();
            int resources = Documents.list(run.planJson, "resource_changes").size();
            estimate.status("finished", world.timeline.stamp())
                    .set("prior-monthly-cost", "0.0")
                    .set("proposed-monthly-cost", cost)
                    .set("delta-monthly-cost", cost)
                    .set("resources-count", resources)
                    .set("matched-resources-count", resources)
                    .set("unmatched-resources-count", 0);
            steps.enter(run, "cost_estimated", next);
        });
    }

    private void checkPolicy(Run run, Resource check, Runnable next) {
        check.status("queued", world.timeline.stamp());
        steps.enter(run, "policy_checking", () -> {
            Verdict verdict = requireNonNull(run.script.policy);
            int soft = verdict == Verdict.NEEDS_OVERRIDE ? 1 : 0;
            int hard = verdict == Verdict.FAIL ? 1 : 0;
            check.set(
                            "result",
                            object(
                                    "result",
                                    verdict == Verdict.PASS,
                                    "passed",
                                    1 - soft - hard,
                                    "total-failed",
                                    soft + hard,
                                    "hard-failed",
                                    hard,
                                    "soft-failed",
                                    soft,
                                    "advisory-failed",
                                    0,
                                    "duration-ms",
                                    0))
                    .status(
                            verdict == Verdict.PASS
                                    ? "passed"
                                    : verdict == Verdict.FAIL ? "hard_failed" : "soft_failed",
                            world.timeline.stamp());
            Runnable checked = () -> steps.enter(run, "policy_checked", next);
            if (verdict == Verdict.PASS) {
                checked.run();
            } else if (verdict == Verdict.FAIL) {
                steps.finish(run, "errored");
            } else if (run.flag("plan-only")) {
                steps.finish(run, "policy_soft_failed");
            } else {
                steps.awaitOverride(run, "policy_override", checked);
            }
        });
    }

    private static Reply output(String line) {
        return Reply.bytes(200, "text/plain", (line + "\n").getBytes(UTF_8));
    }
}

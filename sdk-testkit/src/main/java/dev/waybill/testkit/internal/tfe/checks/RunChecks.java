package dev.waybill.testkit.internal.tfe.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.testkit.internal.tfe.execution.Script.Verdict;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.lifecycle.RunSteps;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.policies.EnforcedSet;
import dev.waybill.testkit.internal.tfe.policies.Judge;
import dev.waybill.testkit.internal.tfe.policies.Outcome;
import dev.waybill.testkit.internal.tfe.policies.Policy;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A run's cost estimate, which a script gives it, and its policy check, which a script or its Sentinel sets do. */
public final class RunChecks implements Area {
    private static final String POLICY = "policy-checks";

    private final World world;
    private final RunSteps steps;
    private final Judge judge;

    public RunChecks(World world, RunSteps steps, Judge judge) {
        this.judge = judge;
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
        router.on("GET /policy-checks/{}/output", call -> output(((PolicyCheck) call.target()).output));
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
        if (run.script.policy != null || run.policySets.stream().anyMatch(set -> !set.evaluated())) {
            Resource check = world.add(run, new PolicyCheck(world.newId("polchk")));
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
        Runnable policy = () -> run.related(POLICY).stream()
                .findFirst()
                .ifPresentOrElse(check -> checkPolicy(run, (PolicyCheck) check, next), next);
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

    private void checkPolicy(Run run, PolicyCheck check, Runnable next) {
        check.status("queued", world.timeline.stamp());
        steps.enter(run, "policy_checking", () -> {
            Verdict verdict = Verdict.PASS;
            List<Outcome> outcomes = new ArrayList<>();
            for (EnforcedSet set : checkedSets(run)) {
                List<Outcome> ofSet = set.judge(judge, run.planJson);
                outcomes.addAll(ofSet);
                verdict = verdict.orWorse(set.verdict(ofSet));
            }
            check.conclude(verdict, outcomes, world.timeline.stamp());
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

    /** A script's verdict takes the place of the workspace's sets, as one policy that gives it. */
    private static List<EnforcedSet> checkedSets(Run run) {
        Verdict scripted = run.script.policy;
        if (scripted == null) {
            return run.policySets.stream().filter(set -> !set.evaluated()).toList();
        }
        Policy policy = new Policy(
                "scripted",
                "",
                scripted == Verdict.FAIL ? "hard-mandatory" : "soft-mandatory",
                "",
                "main = " + (scripted == Verdict.PASS));
        return List.of(new EnforcedSet("scripted", "", "sentinel", "latest", false, false, List.of(policy)));
    }

    private static Reply output(String line) {
        return Reply.bytes(200, "text/plain", (line + "\n").getBytes(UTF_8));
    }
}

package dev.waybill.testkit.internal.tfe.checks;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.execution.Script.Verdict;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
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
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The evaluations of OPA sets, and of Sentinel sets that run on agents: one of each kind in the post-plan stage. */
public final class PolicyEvaluations implements Area {
    static final String TYPE = "policy-evaluations";
    private static final String OUTCOMES = "policy-set-outcomes";

    private final World world;
    private final Judge judge;

    public PolicyEvaluations(World world, Judge judge) {
        this.world = world;
        this.judge = judge;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /task-stages/{}/" + TYPE,
                call -> call.page(TYPE, call.target().children(TYPE)));
        router.on("GET /policy-evaluations/{}", Call::show);
        router.on(
                "GET /policy-evaluations/{}/" + OUTCOMES,
                call -> call.page(OUTCOMES, call.target().children(OUTCOMES, set -> isWanted(call, set))));
        router.on("GET /policy-set-outcomes/{}", Call::show);
    }

    static boolean areDue(Run run) {
        return run.policySets.stream().anyMatch(EnforcedSet::evaluated);
    }

    void attach(Run run, Resource stage) {
        run.policySets.stream()
                .filter(EnforcedSet::evaluated)
                .map(EnforcedSet::kind)
                .distinct()
                .forEach(kind -> {
                    Resource evaluation = world.add(stage, TYPE, "poleval");
                    evaluation
                            .status("pending", world.timeline.stamp())
                            .set("policy-kind", kind)
                            .set("result-count", count(List.of()))
                            .set("created-at", world.timeline.stamp())
                            .set("updated-at", world.timeline.stamp())
                            .relate("policy-attachable", stage)
                            .computeMany(OUTCOMES, () -> evaluation.children(OUTCOMES))
                            .relateByLink(OUTCOMES, "/" + OUTCOMES);
                });
    }

    /** Evaluates what the stage holds. Nobody can override a plan-only run, so there every failure is final. */
    Verdict evaluate(Run run, Resource stage) {
        Verdict worst = Verdict.PASS;
        for (Resource evaluation : stage.children(TYPE)) {
            List<Outcome> all = new ArrayList<>();
            for (EnforcedSet set : run.policySets) {
                if (set.evaluated() && set.kind().equals(evaluation.text("policy-kind"))) {
                    List<Outcome> outcomes = set.judge(judge, run.planJson);
                    addOutcome(evaluation, set, outcomes);
                    all.addAll(outcomes);
                    worst = worst.orWorse(set.verdict(outcomes));
                }
            }
            evaluation
                    .set("result-count", count(all))
                    .set("updated-at", world.timeline.stamp())
                    .status(all.stream().anyMatch(Outcome::blocks) ? "failed" : "passed", world.timeline.stamp());
        }
        return worst != Verdict.PASS && run.flag("plan-only") ? Verdict.FAIL : worst;
    }

    void override(Resource stage) {
        stage.children(TYPE, evaluation -> evaluation.status().equals("failed"))
                .forEach(evaluation -> evaluation.status("overridden", world.timeline.stamp()));
    }

    private void addOutcome(Resource evaluation, EnforcedSet set, List<Outcome> outcomes) {
        world.add(evaluation, OUTCOMES, "psout")
                .set(
                        "outcomes",
                        outcomes.stream().map(PolicyEvaluations::describe).toList())
                .set(
                        "error",
                        outcomes.stream()
                                .filter(outcome -> outcome.status().equals("errored"))
                                .map(Outcome::reason)
                                .findFirst()
                                .orElse(""))
                .set("overridable", set.overridable())
                .set("policy-set-name", set.name())
                .set("policy-set-description", set.description())
                .set("policy-tool-version", set.toolVersion())
                .set("result-count", count(outcomes))
                .relate("policy-evaluation", evaluation);
    }

    private static Object describe(Outcome outcome) {
        Policy policy = outcome.policy();
        Map<String, @Nullable Object> described =
                object("policy_name", policy.name(), "description", policy.description());
        described.putAll(
                object("enforcement_level", policy.level(), "query", policy.query(), "status", outcome.status()));
        return described;
    }

    private static Map<String, Long> count(List<Outcome> outcomes) {
        Map<String, Long> counts =
                new TreeMap<>(Map.of("passed", 0L, "errored", 0L, "advisory-failed", 0L, "mandatory-failed", 0L));
        for (Outcome outcome : outcomes) {
            String failure = outcome.blocks() ? "mandatory-failed" : "advisory-failed";
            counts.merge(outcome.status().equals("failed") ? failure : outcome.status(), 1L, Long::sum);
        }
        return counts;
    }

    /** Whether one of the set's outcomes fits one of {@code filter[N][status]}, if there are any. */
    private static boolean isWanted(Call call, Resource set) {
        List<String> filters = call.request.query().keySet().stream()
                .filter(name -> name.matches("filter\\[\\d+]\\[status]"))
                .toList();
        return filters.isEmpty()
                || Value.of(set.get("outcomes")).asList().stream()
                        .anyMatch(outcome -> filters.stream()
                                .anyMatch(filter -> call.allows(filter, Documents.text(outcome, "status"))
                                        && call.finds(
                                                filter.replace("[status]", "[enforcementLevel]"),
                                                Documents.text(outcome, "enforcement_level"))));
    }
}

package dev.waybill.testkit.internal.tfe.checks;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

import dev.waybill.testkit.internal.tfe.execution.Script.Verdict;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.policies.Outcome;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A run's Sentinel policy check, with what it printed. */
final class PolicyCheck extends Resource {
    String output = "Sentinel Result: false";

    PolicyCheck(String id) {
        super("policy-checks", id);
    }

    void conclude(Verdict verdict, List<Outcome> outcomes, String time) {
        Function<String, Long> failed = level -> outcomes.stream()
                .filter(outcome -> !outcome.passed() && outcome.policy().level().matches(level))
                .count();
        Map<String, @Nullable Object> result = object("result", verdict == Verdict.PASS, "duration-ms", 0);
        result.put("passed", outcomes.stream().filter(Outcome::passed).count());
        result.put("total-failed", failed.apply(".*"));
        result.put("hard-failed", failed.apply("hard-mandatory"));
        result.put("soft-failed", failed.apply("soft-mandatory"));
        result.put("advisory-failed", failed.apply("advisory"));
        result.put(
                "sentinel",
                object("policies", outcomes.stream().map(PolicyCheck::reportOf).toList()));
        set("result", result)
                .status(
                        verdict == Verdict.PASS ? "passed" : verdict == Verdict.FAIL ? "hard_failed" : "soft_failed",
                        time);
        output = "Sentinel Result: " + (verdict == Verdict.PASS)
                + outcomes.stream()
                        .map(outcome -> ("\n\n## Policy: " + outcome.policy().name() + " ("
                                        + outcome.policy().level() + ")\n\nResult: " + outcome.passed() + "\n"
                                        + outcome.reason())
                                .stripTrailing())
                        .collect(Collectors.joining());
    }

    private static Map<String, @Nullable Object> reportOf(Outcome outcome) {
        Map<String, @Nullable Object> report = object("policy", outcome.policy().name(), "result", outcome.passed());
        report.put("allowed-failure", outcome.policy().isAdvisory());
        return report;
    }
}

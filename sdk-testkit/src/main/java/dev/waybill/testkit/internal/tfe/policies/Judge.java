package dev.waybill.testkit.internal.tfe.policies;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Glob;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides whether a plan passes a policy. It runs neither Sentinel nor OPA: the verdict comes from the test, from a
 * comment in the policy's code, or from a main rule that is a constant. Any other policy is an error, never a pass.
 */
public final class Judge {
    private static final Pattern DIRECTIVE = Pattern.compile("^\\h*#\\h*fake-tfe:\\h*(.*?)\\h*$", Pattern.MULTILINE);
    private static final Pattern DENIAL = Pattern.compile("deny\\h+(create|update|delete)\\h+(\\S+)");
    private static final Pattern CONSTANT =
            Pattern.compile("main\\s*=\\s*(?:rule\\s*\\{\\s*(true|false)\\s*}|(true|false))");

    private static final Pattern STRING_OR_COMMENT =
            Pattern.compile("(\"(?:[^\"\\\\\\n]++|\\\\.)*+\")|#.*|//.*|(?s:/\\*.*?(?:\\*/|\\z))");

    private final Map<String, Predicate<Value>> decided = new HashMap<>();

    /** From now on the test judges every policy of this name. */
    public void decide(String name, Predicate<Value> passes) {
        decided.put(name, passes);
    }

    public Outcome judge(Policy policy, Value plan) {
        Predicate<Value> test = decided.get(policy.name());
        if (test != null) {
            try {
                return new Outcome(policy, test.test(plan) ? "passed" : "failed", "");
            } catch (RuntimeException | AssertionError e) {
                return new Outcome(policy, "errored", "The test's decision threw " + e);
            }
        }
        String code = Text.withoutBom(policy.code());
        List<Outcome> directed = DIRECTIVE
                .matcher(code)
                .results()
                .map(found -> follow(policy, found.group(1), plan))
                .toList();
        if (!directed.isEmpty()) {
            return directed.stream()
                    .filter(outcome -> !outcome.passed())
                    .findFirst()
                    .orElse(directed.get(0));
        }
        Matcher constant = CONSTANT.matcher(withoutComments(code).strip());
        if (constant.matches()) {
            return new Outcome(policy, constant.group().contains("true") ? "passed" : "failed", "");
        }
        return new Outcome(
                policy,
                "errored",
                "FakeTfe cannot evaluate this policy. Call decidePolicy, or add a '# fake-tfe: pass' comment.");
    }

    /** Sentinel and HCL write comments alike. */
    static String withoutComments(String code) {
        return STRING_OR_COMMENT.matcher(code).replaceAll("$1");
    }

    private static Outcome follow(Policy policy, String directive, Value plan) {
        if (directive.equals("pass") || directive.equals("fail")) {
            return new Outcome(policy, directive + "ed", "");
        }
        Matcher denial = DENIAL.matcher(directive);
        if (!denial.matches()) {
            return new Outcome(
                    policy,
                    "errored",
                    Text.quote(directive)
                            + " is not pass, fail, or deny with create, update or delete and an address.");
        }
        return Documents.list(plan, "resource_changes").stream()
                .filter(change -> change.get("change.actions").asStringList().contains(denial.group(1)))
                .map(change -> Documents.text(change, "address"))
                .filter(address -> Glob.matches(denial.group(2).replaceAll("\\*+", "**"), address))
                .findFirst()
                .map(address ->
                        new Outcome(policy, "failed", "The plan would " + denial.group(1) + " " + address + "."))
                .orElseGet(() -> new Outcome(policy, "passed", ""));
    }
}

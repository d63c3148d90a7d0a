package dev.waybill.testkit.internal.tfe.policies;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.execution.Script.Verdict;
import dev.waybill.testkit.internal.tfe.model.Resource;
import java.util.List;

/**
 * A policy set that applies to a run, as it stood when the run was created.
 *
 * @param evaluated whether it is a policy evaluation in a task stage, and not part of the run's policy check
 */
public record EnforcedSet(
        String name,
        String description,
        String kind,
        String toolVersion,
        boolean evaluated,
        boolean overridable,
        List<Policy> policies) {
    /** The sets that apply to a workspace and hold a policy. */
    public static List<EnforcedSet> of(Resource workspace) {
        Resource project = workspace.one("project").orElseThrow();
        return workspace.owner().children(PolicySets.TYPE).stream()
                .filter(set -> set.flag("global")
                        || set.refersTo("workspaces", workspace)
                        || set.refersTo("projects", project))
                .filter(set -> !set.refersTo("workspace-exclusions", workspace)
                        && !set.refersTo("project-exclusions", project))
                .map(set -> new EnforcedSet(
                        set.name(),
                        set.text("description"),
                        set.text("kind"),
                        set.text("policy-tool-version"),
                        set.text("kind").equals("opa") || set.flag("agent-enabled"),
                        set.flag("overridable"),
                        policiesOf(set)))
                .filter(set -> !set.policies().isEmpty())
                .toList();
    }

    public List<Outcome> judge(Judge judge, Value plan) {
        return policies.stream().map(policy -> judge.judge(policy, plan)).toList();
    }

    /** How the outcomes of this set end a run's stage. */
    public Verdict verdict(List<Outcome> outcomes) {
        if (outcomes.stream().noneMatch(Outcome::blocks)) {
            return Verdict.PASS;
        }
        boolean soft = outcomes.stream()
                .filter(Outcome::blocks)
                .allMatch(outcome -> outcome.policy().level().equals("soft-mandatory"));
        return soft || (evaluated && overridable) ? Verdict.NEEDS_OVERRIDE : Verdict.FAIL;
    }

    private static List<Policy> policiesOf(Resource set) {
        return set.one("current-version")
                .map(version -> ((PolicySetVersions.Version) version).policies)
                .orElseGet(() -> set.related(Policies.TYPE).stream()
                        .map(policy -> ((Policies.Stored) policy).snapshot())
                        .toList());
    }
}

package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Value;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import java.util.List;
import java.util.Optional;

/**
 * What an object's status says that its own project's controller did. Any difference between that controller and this
 * library shows in the first plan, so one that would destroy or duplicate resources waits for a person.
 *
 * @param approvePlan the spec's, by which a person names a plan
 */
public record UpstreamHistory(boolean hasRun, boolean wasApplied, Optional<Value> approvePlan) {
    private static final List<String> SIGNS_OF_APPLYING =
            List.of("lastAppliedRevision", "plan.lastApplied", "lastCompletedGeneration");
    private static final List<String> SIGNS_OF_RUNNING = List.of(
            "lastAttemptedRevision",
            "lastPlannedRevision",
            "lastGeneration",
            "lastCompletedGeneration",
            "stages",
            "stage",
            "phase");

    public static UpstreamHistory of(Value object) {
        boolean applied = SIGNS_OF_APPLYING.stream()
                .flatMap(field -> object.find("status." + field).stream())
                .anyMatch(sign -> !sign.equals(Value.of(0)) && !sign.equals(Value.of("")));
        return new UpstreamHistory(
                applied || SIGNS_OF_RUNNING.stream().anyMatch(field -> object.has("status." + field)),
                applied,
                object.find("spec.approvePlan"));
    }

    /** The decision about a plan that comes before the first success here, given what the spec decides. */
    public Decision onFirstPlan(Plan plan, Decision ofSpec) {
        if (!ofSpec.isApproved() || approvePlan.equals(Optional.of(Value.of(plan.id()))) || plan.isDestroy()) {
            return ofSpec;
        }
        if (plan.isDestructive()) {
            return Decision.hold("the first plan after another controller's would delete or replace resources");
        }
        return plan.isInitial() && plan.summary().added() > 0 && wasApplied
                ? Decision.hold("another controller has applied this object, but the state is empty; check the backend")
                : ofSpec;
    }
}

package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Decision;
import java.util.List;
import java.util.Optional;

/**
 * What upstream's controller did to an object before this one. Any difference between the two shows in the first plan,
 * so one that would destroy or duplicate resources waits for a person.
 */
final class Takeover {
    private static final String HAS_RUN = "hasRun";
    private static final String INHERITED = "inherited";
    private static final List<String> SIGNS_OF_APPLYING =
            List.of("lastAppliedRevision", "plan.lastApplied", "lastCompletedGeneration");
    private static final List<String> SIGNS_OF_RUNNING = List.of(
            "lastAttemptedRevision",
            "lastPlannedRevision",
            "lastGeneration",
            "lastCompletedGeneration",
            "stages",
            "phase");

    /** Upstream's conditions, which nothing here would keep true. */
    private static final List<String> CONDITIONS = List.of("Reconciling", "Plan", "Apply", "Output", "HealthCheck");

    private final Pass pass;

    Takeover(Pass pass) {
        this.pass = pass;
    }

    /** Whether this controller, or by the status upstream's, may have made resources for the object. */
    boolean hasEverRun() {
        return pass.state().has(HAS_RUN)
                || wasApplied()
                || SIGNS_OF_RUNNING.stream().anyMatch(field -> pass.object().has("status." + field));
    }

    /** Call before a run, whose status would afterwards look like upstream's. */
    void beginRun() {
        pass.saveState(pass.state().with(INHERITED, isInherited()).with(HAS_RUN, true));
    }

    /** Call once the state has matched the configuration. */
    void end() {
        pass.saveState(pass.state().with(INHERITED, false));
    }

    void clearConditions() {
        CONDITIONS.forEach(pass::removeCondition);
    }

    Approval guarding(Approval ofSpec) {
        if (!isInherited()) {
            return ofSpec;
        }
        return plan -> {
            Decision decision = ofSpec.decide(plan);
            boolean named = pass.object().find("spec.approvePlan").equals(Optional.of(Value.of(plan.id())));
            if (!decision.isApproved() || named || plan.isDestroy()) {
                return decision;
            }
            if (plan.isDestructive()) {
                return Decision.hold("the first plan after another controller's would delete or replace resources");
            }
            return plan.isInitial() && plan.summary().added() > 0 && wasApplied()
                    ? Decision.hold(
                            "another controller has applied this object, but the state is empty; check the backend")
                    : decision;
        };
    }

    private boolean isInherited() {
        Value state = pass.state();
        // The first release kept no such record. An object that it ran but never settled was applied by someone else.
        return state.find(INHERITED)
                .map(Value::asBoolean)
                .orElseGet(() -> state.has(HAS_RUN)
                        ? !state.has(TerraformPass.SETTLED)
                                && (wasApplied() || pass.object().has("status.lastGeneration"))
                        : hasEverRun());
    }

    private boolean wasApplied() {
        return SIGNS_OF_APPLYING.stream()
                .flatMap(field -> pass.object().find("status." + field).stream())
                .anyMatch(sign -> !sign.equals(Value.of(0)) && !sign.equals(Value.of("")));
    }
}

package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.manifest.UpstreamHistory;
import java.util.List;

/**
 * What upstream's controller did to an object before this one. Any difference between the two shows in the first plan,
 * so one that would destroy or duplicate resources waits for a person.
 */
final class Takeover {
    private static final String HAS_RUN = "hasRun";
    private static final String INHERITED = "inherited";

    /** Upstream's conditions, which nothing here would keep true. */
    private static final List<String> CONDITIONS = List.of("Reconciling", "Plan", "Apply", "Output", "HealthCheck");

    private final Pass pass;
    private final UpstreamHistory history;

    Takeover(Pass pass) {
        this.pass = pass;
        history = UpstreamHistory.of(pass.object());
    }

    /** Whether this controller, or by the status upstream's, may have made resources for the object. */
    boolean hasEverRun() {
        return pass.state().has(HAS_RUN) || history.hasRun();
    }

    /** Notes that an object which shows no run may have resources all the same. Call before any status is written. */
    void recognise(Dialect dialect) {
        if (!hasEverRun() && (wasRestored(dialect.finalizer()) || dialect.hasState(pass))) {
            pass.saveState(pass.state().with(INHERITED, true).with(HAS_RUN, true));
        }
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
        return plan -> history.onFirstPlan(plan, ofSpec.decide(plan));
    }

    /** Whether a destroy found nothing where upstream has made something, and was not asked to destroy it. */
    boolean missesItsState(UnitResult ofDestroy) {
        return ofDestroy.status().equals(UnitStatus.UNCHANGED)
                && isInherited()
                && history.wasApplied()
                && !Dependencies.asksToDestroy(pass.object());
    }

    private boolean isInherited() {
        Value state = pass.state();
        // The first release kept no such record. An object that it ran but never settled was applied by someone else.
        return state.find(INHERITED)
                .map(Value::asBoolean)
                .orElseGet(() -> state.has(HAS_RUN)
                        ? !state.has(TerraformPass.SETTLED)
                                && (history.wasApplied() || pass.object().has("status.lastGeneration"))
                        : hasEverRun());
    }

    /** A backup keeps an object's finalizers and drops its status, whereas a new object comes with neither. */
    private boolean wasRestored(String finalizer) {
        Value object = pass.object();
        return object.find("metadata.finalizers")
                        .map(Value::asStringList)
                        .orElse(List.of())
                        .contains(finalizer)
                && !object.has("status.conditions")
                && object.find("status.observedGeneration")
                        .filter(generation -> generation.asLong() > 0)
                        .isEmpty();
    }
}

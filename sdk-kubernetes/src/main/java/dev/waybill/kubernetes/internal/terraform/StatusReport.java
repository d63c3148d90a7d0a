package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Conditions;
import dev.waybill.kubernetes.internal.job.JobException;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.StateLock;
import dev.waybill.terraform.StateLockedException;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.manifest.InvalidManifestException;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Puts an attempt into an object's status. It keeps to tofu-controller's fields, since that CRD drops any other. */
final class StatusReport {
    static final String PLANNED = "TerraformPlannedWithChanges";
    static final String DRIFTED = "DriftDetected";
    static final String LOCK_HELD = "LockHeld";

    private final Pass pass;
    private final Dialect dialect;
    private final Attempt attempt;
    private final UnitResult result;

    StatusReport(Pass pass, Dialect dialect, Attempt attempt) {
        this.pass = pass;
        this.dialect = dialect;
        this.attempt = attempt;
        result = attempt.result();
    }

    /** Whether an object is ready at its current generation. */
    static boolean isReady(Value object) {
        return readiness(object).isPresent();
    }

    /** The {@code Ready} condition, if it is true of the current generation. */
    static Optional<Outcome> readiness(Value object) {
        return condition(object, "Ready")
                .filter(ready -> ready.get("status").asString().equals("True"))
                .filter(ready -> object.find("status.observedGeneration").equals(object.find("metadata.generation")))
                .map(ready -> Outcome.ready(
                        ready.get("reason").asString(),
                        ready.find("message").map(Value::asString).orElse("")));
    }

    /** Whether an object's last run, at its current generation, found changes that it was only to plan. */
    static boolean hasOnlyPlanned(Value object) {
        return object.find("status.observedGeneration").equals(object.find("metadata.generation"))
                && !object.has("status.plan.pending")
                && condition(object, "Ready")
                        .flatMap(ready -> ready.find("reason"))
                        .filter(reason -> Set.of(PLANNED, DRIFTED).contains(reason.asString()))
                        .isPresent();
    }

    static boolean onlyDetectsDrift(Value object) {
        return object.find("spec.approvePlan").equals(Optional.of(Value.of("disable")));
    }

    static boolean reportsDrift(Value object) {
        return !object.find("spec.disableDriftDetection").equals(Optional.of(Value.of(true)));
    }

    /** Call once for a run. Changes are drift if its inputs are those of the last success, or if Terraform says so. */
    void noteTimes(boolean inputsAreSettled) {
        if (newPlan().isPresent()) {
            pass.status("lastPlanAt", ended());
        }
        Predicate<Plan> drifted = plan -> attempt.routine()
                || inputsAreSettled
                || onlyDetectsDrift(pass.object())
                || !plan.drift().isEmpty();
        if (reportsDrift(pass.object())
                && result.plan().filter(Plan::hasChanges).filter(drifted).isPresent()) {
            pass.status("lastDriftDetectedAt", ended());
            if (!result.succeeded()) {
                Gauges.noteDrift(pass);
            }
        }
    }

    /** Sets the fields and the other conditions, and returns {@code Ready}. */
    Outcome write(ReconcilePolicy policy) {
        result.revision().ifPresent(revision -> {
            pass.status("lastAttemptedRevision", revision);
            pass.status("lastPlannedRevision", revision);
            if (result.succeeded()) {
                pass.status("lastAppliedRevision", revision);
            }
        });
        if (result.succeeded()) {
            pass.status(
                    "availableOutputs",
                    attempt.outputs()
                            .filter(output -> !output.reveal().isNull())
                            .names());
        }

        pass.status("reconciliationFailures", attempt.failures() > 0 ? attempt.failures() : null);
        pass.status("plan", planField());
        flag("PlanUnreadable", "PlanWritingFailed", keepReadablePlan());
        Optional<StateLock> lock = result.failure()
                .filter(StateLockedException.class::isInstance)
                .map(failure -> ((StateLockedException) failure).lock());
        pass.status("lock", lock.map(held -> Map.of("pending", held.id())).orElse(null));
        flag("StateLocked", LOCK_HELD, lock.map(held -> "Lock " + held.id() + " is held by " + held.holder() + "."));
        flag(
                "Stalled",
                "RetryLimitReached",
                Optional.of("It runs again when its spec, its source or an object that it reads changes.")
                        .filter(message -> attempt.isStalled(policy)));
        return result.failure()
                .map(failure -> lock.isPresent() ? LOCK_HELD : reasonOf(failure))
                .map(reason -> Outcome.failed(reason, result.message()))
                .orElseGet(this::outcome);
    }

    private String ended() {
        return attempt.ended().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** As upstream, a check that finds no drift does not count. */
    private Optional<Plan> newPlan() {
        return result.plan().filter(plan -> plan.hasChanges() || !attempt.routine());
    }

    /** Returns why it could not be stored. */
    private Optional<String> keepReadablePlan() {
        try {
            newPlan().ifPresent(plan -> new ReadablePlans(pass).keep(plan, is(UnitStatus.AWAITING_APPROVAL)));
            return Optional.empty();
        } catch (WaybillException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private static String reasonOf(RuntimeException failure) {
        if (failure instanceof JobException ofJob) {
            return ofJob.reason();
        }
        return failure instanceof InvalidManifestException ? "Invalid" : "TerraformFailed";
    }

    private Outcome outcome() {
        if (is(UnitStatus.UNCHANGED)) {
            return Outcome.ready(
                    attempt.routine() && reportsDrift(pass.object()) ? "NoDrift" : "TerraformPlannedNoChanges",
                    "No changes.");
        }
        Plan plan = result.plan().orElseThrow();
        if (is(UnitStatus.APPLIED)) {
            return Outcome.ready("TerraformAppliedSucceed", "Applied " + plan + ".");
        }
        if (is(UnitStatus.AWAITING_APPROVAL)) {
            return Outcome.progressing(
                    PLANNED,
                    "Held: " + result.message() + ". " + dialect.howToApprove(pass, plan) + "\n" + PlanText.of(plan));
        }
        if (is(UnitStatus.REJECTED)) {
            return Outcome.waiting("PlanRejected", "Did not apply " + plan.id() + ": " + result.message() + ".");
        }
        return onlyDetectsDrift(pass.object())
                ? Outcome.failed(DRIFTED, PlanText.of(plan))
                : Outcome.progressing(PLANNED, PlanText.of(plan));
    }

    private Map<String, Object> planField() {
        Map<String, Object> field = new TreeMap<>();
        pass.object().find("status.plan.lastApplied").ifPresent(id -> field.put("lastApplied", id));
        result.plan().ifPresent(plan -> {
            if (is(UnitStatus.APPLIED)) {
                field.put("lastApplied", plan.id());
            } else if (is(UnitStatus.AWAITING_APPROVAL)) {
                field.put("pending", plan.id());
                field.put("isDestroyPlan", plan.isDestroy());
            }
        });
        return field;
    }

    /** A condition that appears only once it has been true. */
    private void flag(String type, String reason, Optional<String> message) {
        if (message.isPresent()) {
            pass.condition(type, Outcome.ready(reason, message.get()));
        } else if (condition(pass.object(), type).isPresent()) {
            pass.condition(type, Outcome.waiting("Resolved", ""));
        }
    }

    private boolean is(UnitStatus status) {
        return result.status().equals(status);
    }

    private static Optional<Value> condition(Value object, String type) {
        return Conditions.in(object.find("status").orElse(Value.NULL)).stream()
                .filter(condition -> type.equals(Conditions.typeOf(condition)))
                .findFirst();
    }
}

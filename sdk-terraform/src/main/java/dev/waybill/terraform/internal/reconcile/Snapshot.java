package dev.waybill.terraform.internal.reconcile;

import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ReconcilePhase;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One unit at one moment. The public status documents each part. */
public record Snapshot(
        String unit,
        ReconcilePhase phase,
        String message,
        Optional<UnitResult> result,
        Optional<Outputs> outputs,
        Optional<String> revision,
        int failures,
        boolean deleting,
        Optional<Instant> lastAttempt,
        Optional<Instant> nextAttempt,
        Optional<Instant> lastDrift,
        Optional<String> watchProblem) {

    public Optional<String> pendingPlanId() {
        return result.filter(held -> held.status().equals(UnitStatus.AWAITING_APPROVAL))
                .flatMap(UnitResult::plan)
                .map(Plan::id);
    }

    /** Asked of every unit whenever any changes, so it builds no text. */
    boolean isNewsAfter(@Nullable Snapshot earlier) {
        return earlier == null
                || deleting != earlier.deleting
                || !phase.equals(earlier.phase)
                || !message.equals(earlier.message)
                || !watchProblem.equals(earlier.watchProblem)
                || !result.equals(earlier.result);
    }

    @Override
    public String toString() {
        return unit + ": " + (deleting ? "deleting, " : "") + phase
                + (message.isEmpty() ? "" : ": " + message)
                + watchProblem
                        .map(problem -> " [cannot watch the source: " + problem + "]")
                        .orElse("");
    }
}

package dev.waybill.tfe.runs;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * A plan's data, packed for download.
 *
 * @since 0.2
 */
public final class PlanExport extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public PlanExport(ApiObject source) {
        super(source);
    }

    /** Returns how far it has got, or {@code expired} once it is gone. */
    public PhaseStatus status() {
        return choice("status", PhaseStatus::of);
    }

    /** Returns the format. */
    public String dataType() {
        return text("data-type");
    }

    /** Returns why it failed. */
    public Optional<String> errorMessage() {
        return optionalText("error-message");
    }

    /** Returns when it reached each status so far. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }

    /** Returns the plan. */
    public Related<PlanPhase> plan() {
        return related("plan", PlanPhase::new);
    }
}

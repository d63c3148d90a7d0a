package dev.waybill.tfe.runs;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.internal.Polling;
import dev.waybill.tfe.internal.Uploads;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/**
 * Exports a plan as mock data, with which Sentinel policies are tested. Thread-safe.
 *
 * @since 0.2
 */
public final class PlanExports {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#planExports()} does, which is the usual way here. */
    public PlanExports(Api api) {
        this.api = api;
    }

    /** Creates an export, waits for it and opens it as a gzipped tar. The caller closes the stream. */
    public InputStream export(String planId, Duration timeout) {
        String id = create(planId).id();
        PlanExport export = new Polling(api, timeout)
                .until(
                        "the export " + id,
                        () -> read(id),
                        read -> !Set.of(PhaseStatus.PENDING, PhaseStatus.QUEUED, PhaseStatus.RUNNING)
                                .contains(read.status()));
        if (!export.status().equals(PhaseStatus.FINISHED)) {
            throw Uploads.rejected("The export " + id, export.status(), export.errorMessage(), "Export the plan again");
        }
        return download(id);
    }

    /** Starts an export. The server refuses while the plan has one that is pending or can be downloaded. */
    public PlanExport create(String planId) {
        return api.post("/plan-exports")
                .attributes("plan-exports", Map.of("data-type", "sentinel-mock-bundle-v0"))
                .relate("plan", "plans", planId)
                .one(PlanExport::new);
    }

    /** Reads an export. */
    public PlanExport read(String exportId) {
        return api.get("/plan-exports/{}", exportId).one(PlanExport::new);
    }

    /** Opens a finished export as a gzipped tar. The caller closes the stream. */
    public InputStream download(String exportId) {
        return api.get("/plan-exports/{}/download", exportId).stream().orElseGet(InputStream::nullInputStream);
    }

    /** Deletes an export before it expires. */
    public void delete(String exportId) {
        api.delete("/plan-exports/{}", exportId).send();
    }
}

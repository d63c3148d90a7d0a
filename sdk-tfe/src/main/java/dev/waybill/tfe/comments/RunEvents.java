package dev.waybill.tfe.comments;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/** Calls on runs' timelines. Thread-safe. */
public final class RunEvents {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#runEvents()} does, which is the usual way here. */
    public RunEvents(Api api) {
        this.api = api;
    }

    /** Lists a run's events. */
    public PagedList<RunEvent> list(String runId, RunEventInclude... includes) {
        return api.get("/runs/{}/run-events", runId).include(includes).list(RunEvent::new);
    }

    /** Reads one event. */
    public RunEvent read(String runEventId, RunEventInclude... includes) {
        return api.get("/run-events/{}", runEventId).include(includes).one(RunEvent::new);
    }
}

package dev.waybill.tfe.queries;

import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.internal.LogStream;
import dev.waybill.tfe.internal.PhaseLog;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * Starts and follows runs of {@code terraform query}. Thread-safe.
 *
 * @since 0.2
 */
public final class QueryRuns {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#queryRuns()} does, which is the usual way here. */
    public QueryRuns(Api api) {
        this.api = api;
    }

    /** Lists a workspace's queries. */
    public PagedList<QueryRun> list(String workspaceId) {
        return api.get("/workspaces/{}/queries", workspaceId).list(QueryRun::new);
    }

    /** Reads a query. */
    public QueryRun read(String queryId) {
        return api.get("/queries/{}", queryId).one(QueryRun::new);
    }

    /** Starts a query. */
    public QueryRun create(String workspaceId, QueryRunOptions options) {
        return api.post("/queries")
                .body(
                        "queries",
                        QueryRunOptions.builder()
                                .attribute("source", Value.of("tfe-api"))
                                .copy(options)
                                .build())
                .relate("workspace", "workspaces", workspaceId)
                .one(QueryRun::new);
    }

    /**
     * Follows a query's log, which holds its results, until it ends or the time is up. The caller closes the stream.
     */
    public Stream<String> logLines(String queryId, Duration timeout) {
        return new LogStream(api, "the log of " + queryId, timeout, () -> {
                    QueryRun run = read(queryId);
                    return new PhaseLog(run.status(), run.logReadUrl());
                })
                .lines();
    }

    /** Asks a query to stop. */
    public void cancel(String queryId) {
        api.post("/queries/{}/actions/cancel", queryId).send();
    }
}

package dev.waybill.tfe.runs;

import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.ValidationException;
import dev.waybill.tfe.WaitTimeoutException;
import dev.waybill.tfe.internal.Polling;
import java.time.Duration;
import java.util.Map;

/**
 * Starts, reads and steers runs. Thread-safe.
 *
 * <p>An action returns once the server has accepted it, and takes effect a little later. One that the run's status does
 * not allow throws a {@link ConflictException}. The server allows only 30 requests a minute for lists of runs, so
 * follow a run with {@link #read} or {@link #awaitRest}.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/run">API's page</a>.
 */
public final class Runs {
    /** It does not say whether anything was applied, so it ends a wait but is never taken for success. */
    private static final RunStatus TERRAKUBES_END = RunStatus.of("finished");

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#runs()} does, which is the usual way here. */
    public Runs(Api api) {
        this.api = api;
    }

    /** Lists a workspace's runs, newest first, less those that are only a plan. */
    public PagedList<Run> list(String workspaceId) {
        return list(workspaceId, RunListOptions.builder().build());
    }

    /** Lists a workspace's runs that match, newest first. */
    public PagedList<Run> list(String workspaceId, RunListOptions options) {
        return api.get("/workspaces/{}/runs", workspaceId).query(options).list(Run::new);
    }

    /** Lists the runs of the last twelve months in all of an organization's workspaces. */
    public PagedList<Run> listForOrganization(String organization) {
        return listForOrganization(organization, RunListOptions.builder().build());
    }

    /** Lists the runs that match in all of an organization's workspaces. The pages have no totals. */
    public PagedList<Run> listForOrganization(String organization, RunListOptions options) {
        return api.get("/organizations/{}/runs", organization).query(options).list(Run::new);
    }

    /** Lists the runs of an organization that are at work or waiting for a worker. */
    public PagedList<Run> listQueue(String organization) {
        return api.get("/organizations/{}/runs/queue", organization).list(Run::new);
    }

    /** Queues an ordinary run on the workspace's current configuration. */
    public Run create(String workspaceId) {
        return create(workspaceId, RunOptions.builder().build());
    }

    /**
     * Queues a run. If the reply is lost the request is not repeated, since that could queue two.
     *
     * @throws ValidationException if the workspace has no configuration, or the options contradict each other
     */
    public Run create(String workspaceId, RunOptions options) {
        return api.post("/runs")
                .body("runs", options)
                .relate("workspace", "workspaces", workspaceId)
                .one(Run::new);
    }

    /** Reads a run by id. */
    public Run read(String runId, RunInclude... includes) {
        return api.get("/runs/{}", runId).include(includes).one(Run::new);
    }

    /**
     * Waits until a run can go no further by itself: it has ended, or it needs a confirmation or an override. Just
     * after an action it may still be at rest where it was, so use {@link #awaitEnd} then.
     *
     * @throws WaitTimeoutException if it is still at work when the time is up
     */
    public Run awaitRest(String runId, Duration timeout) {
        return new Polling(api, timeout)
                .until("the run " + runId + " to end or need a decision", () -> read(runId), Runs::isAtRest);
    }

    /**
     * Waits until a run has ended, well or not, as its status then tells.
     *
     * @throws WaitTimeoutException if it has not when the time is up
     */
    public Run awaitEnd(String runId, Duration timeout) {
        return new Polling(api, timeout)
                .until(
                        "the run " + runId + " to end",
                        () -> read(runId),
                        run -> run.status().isFinal() || run.status().equals(TERRAKUBES_END));
    }

    /** Confirms the plan of a run that waits for it. */
    public void apply(String runId) {
        api.post("/runs/{}/actions/apply", runId).send();
    }

    /** Is {@link #apply(String)} with a comment for the run's timeline. */
    public void apply(String runId, String comment) {
        api.post("/runs/{}/actions/apply", runId).body(comment(comment)).send();
    }

    /** Turns down a run that is pending or waits for a decision, which frees the workspace. */
    public void discard(String runId) {
        api.post("/runs/{}/actions/discard", runId).send();
    }

    /** Is {@link #discard(String)} with a comment for the run's timeline. */
    public void discard(String runId, String comment) {
        api.post("/runs/{}/actions/discard", runId).body(comment(comment)).send();
    }

    /** Asks a run that is at work to stop at a safe point. */
    public void cancel(String runId) {
        api.post("/runs/{}/actions/cancel", runId).send();
    }

    /** Is {@link #cancel(String)} with a comment for the run's timeline. */
    public void cancel(String runId, String comment) {
        api.post("/runs/{}/actions/cancel", runId).body(comment(comment)).send();
    }

    /** Kills a run, which can lose state. It needs admin rights, and an earlier cancel whose wait has passed. */
    public void forceCancel(String runId) {
        api.post("/runs/{}/actions/force-cancel", runId).send();
    }

    /** Is {@link #forceCancel(String)} with a comment for the run's timeline. */
    public void forceCancel(String runId, String comment) {
        api.post("/runs/{}/actions/force-cancel", runId).body(comment(comment)).send();
    }

    /** Starts a pending run at once, by discarding or canceling every run ahead of it. */
    public void forceExecute(String runId) {
        api.post("/runs/{}/actions/force-execute", runId).send();
    }

    private static boolean isAtRest(Run run) {
        return run.actions().isConfirmable()
                || run.status().isFinal()
                || run.status().awaitsOverride();
    }

    private static Value comment(String text) {
        return Value.of(Map.of("comment", text));
    }
}

package dev.waybill.tfe.runtasks;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on what run tasks have said about runs, and the call by which they say it. Thread-safe.
 *
 * <p>See the <a
 * href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/run-tasks/run-tasks-integration">API's page</a>.
 */
public final class TaskResults {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#taskResults()} does, which is the usual way here. */
    public TaskResults(Api api) {
        this.api = api;
    }

    /** Reads a result. */
    public TaskResult read(String taskResultId) {
        return api.get("/task-results/{}", taskResultId).one(TaskResult::new);
    }

    /** Fetches the long text of a result. */
    public String readBody(String taskResultId) {
        return api.get("/task-results/{}/body", taskResultId).send().text();
    }

    /** Lists a result's findings. */
    public PagedList<TaskResultOutcome> listOutcomes(String taskResultId) {
        return api.get("/task-results/{}/outcomes", taskResultId).list(TaskResultOutcome::new);
    }

    /** Reads one finding. */
    public TaskResultOutcome readOutcome(String outcomeId) {
        return api.get("/task-result-outcomes/{}", outcomeId).one(TaskResultOutcome::new);
    }

    /**
     * Reports a task's progress or verdict, within ten minutes of its request or of its last report. The URL and the
     * token come from that request. The client's own token is not used, and no token is sent unless the URL is on the
     * client's server.
     */
    public void callback(Secret callbackUrl, Secret accessToken, TaskResultOptions result) {
        api.link("PATCH", callbackUrl)
                .bearer(accessToken)
                .body("task-results", result)
                .send();
    }
}

package dev.waybill.testkit;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.server.Backstage;
import java.util.Map;

/**
 * The user {@code person} of a {@link FakeTfe}, who acts beside the code under test. Thread-safe.
 *
 * <p>Each act passes the API's own checks, and throws a {@link dev.waybill.core.WaybillException} with the server's
 * words when refused. None is recorded, rate-limited or subject to faults.
 */
public final class Person {
    private final Backstage backstage;

    Person(Backstage backstage) {
        this.backstage = backstage;
    }

    /** This user's API token, to act through a client. */
    public Secret token() {
        return Secret.of(backstage.personToken());
    }

    /** Queues a run of the workspace's current configuration and returns its id. */
    public String queueRun(String workspaceId) {
        Object workspace = Map.of("data", Map.of("type", "workspaces", "id", workspaceId));
        Object run = Map.of("type", "runs", "relationships", Map.of("workspace", workspace));
        return request("POST", "/runs", Value.of(Map.of("data", run)))
                .get("data.id")
                .asString();
    }

    /** Confirms a run that is waiting to be applied. */
    public void confirm(String runId) {
        post("/runs/" + runId + "/actions/apply");
    }

    /** Discards a run that is queued or waiting for a person. */
    public void discard(String runId) {
        post("/runs/" + runId + "/actions/discard");
    }

    /** Cancels a run that is working. */
    public void cancel(String runId) {
        post("/runs/" + runId + "/actions/cancel");
    }

    /** Overrides the failed policy check or task stage that a run is waiting on. */
    public void override(String runId) {
        post(backstage.overridePath(runId));
    }

    /** Locks a workspace, so that its runs stay pending. */
    public void lock(String workspaceId) {
        post("/workspaces/" + workspaceId + "/actions/lock");
    }

    /** Releases this user's lock. */
    public void unlock(String workspaceId) {
        post("/workspaces/" + workspaceId + "/actions/unlock");
    }

    /**
     * Makes any API call, to set a scene or to edit behind your code's back. Unlike over the network, a POST may choose
     * the id of what it creates, as {@code data.id}, so that a manifest with fixed ids finds what it names.
     *
     * @param path relative to {@code /api/v2}, with any query
     * @param body the JSON document, or {@link Value#NULL} for none
     * @return the answer, or {@link Value#NULL} if it has no JSON body
     */
    public Value request(String method, String path, Value body) {
        return backstage.request(method, path, body);
    }

    private void post(String path) {
        request("POST", path, Value.NULL);
    }
}

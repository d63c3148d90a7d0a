package dev.waybill.tfe.explorer;

import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Collection;
import java.util.Map;

/**
 * Asks the owners of workspaces to do something, and tracks whether they have. Thread-safe.
 *
 * @since 0.2
 */
public final class ChangeRequests {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#changeRequests()} does, which is the usual way here. */
    public ChangeRequests(Api api) {
        this.api = api;
    }

    /** Lists a workspace's requests. */
    public PagedList<ChangeRequest> list(String workspaceId) {
        return api.get("/workspaces/{}/change-requests", workspaceId).list(ChangeRequest::new);
    }

    /** Lists only the archived requests, or only the open ones. */
    public PagedList<ChangeRequest> list(String workspaceId, boolean archived) {
        return api.get("/workspaces/{}/change-requests", workspaceId)
                .query("archive", archived)
                .list(ChangeRequest::new);
    }

    /** Reads a request. */
    public ChangeRequest read(String requestId) {
        return api.get("/change-requests/{}", requestId).one(ChangeRequest::new);
    }

    /** Has the server make a request, in Markdown, of each of these workspaces. It does so in the background. */
    public void create(String organization, String subject, String message, Collection<String> workspaceIds) {
        if (workspaceIds.isEmpty()) {
            throw new InvalidInputException("The change request names no workspace. Give at least one id.");
        }
        create(organization, subject, message, "target_ids", workspaceIds);
    }

    /** Has the server make a request of each workspace that a query finds. */
    public void create(String organization, String subject, String message, ExplorerQuery workspaces) {
        create(organization, subject, message, "query", workspaces.document());
    }

    /** Marks a request as done. */
    public ChangeRequest archive(String requestId) {
        return api.post("/change-requests/{}/actions/archive", requestId).one(ChangeRequest::new);
    }

    private void create(String organization, String subject, String message, String key, Object targets) {
        Map<String, String> inputs = Map.of("subject", subject, "message", message);
        api.post("/organizations/{}/explorer/bulk-actions", organization)
                .attributes(
                        "bulk_actions", Map.of("action_type", "change_requests", "action_inputs", inputs, key, targets))
                .send();
    }
}

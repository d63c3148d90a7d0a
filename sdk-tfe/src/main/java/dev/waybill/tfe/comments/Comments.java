package dev.waybill.tfe.comments;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Map;

/**
 * Calls on the comments on runs. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/comments">API's page</a>.
 */
public final class Comments {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#comments()} does, which is the usual way here. */
    public Comments(Api api) {
        this.api = api;
    }

    /** Lists a run's comments. */
    public PagedList<Comment> list(String runId) {
        return api.get("/runs/{}/comments", runId).list(Comment::new);
    }

    /** Reads a comment. */
    public Comment read(String commentId) {
        return api.get("/comments/{}", commentId).one(Comment::new);
    }

    /** Adds a comment to a run's timeline. */
    public Comment create(String runId, String body) {
        return api.post("/runs/{}/comments", runId)
                .data(Map.of("type", "comments", "attributes", Map.of("body", body)))
                .one(Comment::new);
    }
}

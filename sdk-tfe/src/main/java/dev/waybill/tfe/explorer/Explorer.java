package dev.waybill.tfe.explorer;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.PagedList;
import java.io.InputStream;
import java.util.Map;

/**
 * Queries an organization's data, and keeps queries as saved views. Thread-safe.
 *
 * @since 0.2
 */
public final class Explorer {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#explorer()} does, which is the usual way here. */
    public Explorer(Api api) {
        this.api = api;
    }

    /** Lists the rows that match. Their attributes are the query's fields, mostly in kebab case. */
    public PagedList<ApiObject> query(String organization, ExplorerQuery query) {
        return api.get("/organizations/{}/explorer", organization).query(query).list();
    }

    /** Opens all the rows that match as CSV. The caller closes the stream. */
    public InputStream exportCsv(String organization, ExplorerQuery query) {
        return api.get("/organizations/{}/explorer/export/csv", organization).query(query).stream()
                .orElseGet(InputStream::nullInputStream);
    }

    /** Lists the saved views. */
    public PagedList<SavedView> listViews(String organization) {
        return api.get("/organizations/{}/explorer/views", organization).list(SavedView::new);
    }

    /** Reads a saved view's definition. */
    public SavedView readView(String organization, String viewId) {
        return api.get("/organizations/{}/explorer/views/{}", organization, viewId)
                .one(SavedView::new);
    }

    /** Saves a query under a name. */
    public SavedView createView(String organization, String name, ExplorerQuery query) {
        return api.post("/organizations/{}/explorer/views", organization)
                .attributes("explorer-saved-queries", view(name, query))
                .one(SavedView::new);
    }

    /** Replaces a saved view's name and query. */
    public SavedView updateView(String organization, String viewId, String name, ExplorerQuery query) {
        return api.patch("/organizations/{}/explorer/views/{}", organization, viewId)
                .attributes("explorer-saved-queries", view(name, query))
                .one(SavedView::new);
    }

    /** Deletes a saved view. */
    public void deleteView(String organization, String viewId) {
        api.delete("/organizations/{}/explorer/views/{}", organization, viewId).send();
    }

    /** Is {@link #query} for a saved view. */
    public PagedList<ApiObject> queryView(String organization, String viewId) {
        return api.get("/organizations/{}/explorer/views/{}/results", organization, viewId)
                .list();
    }

    /** Is {@link #exportCsv} for a saved view. */
    public InputStream exportViewCsv(String organization, String viewId) {
        return api.get("/organizations/{}/explorer/views/{}/csv", organization, viewId).stream()
                .orElseGet(InputStream::nullInputStream);
    }

    private static Map<String, Object> view(String name, ExplorerQuery query) {
        return Map.of("name", name, "query-type", query.document().get("type"), "query", query.document());
    }
}

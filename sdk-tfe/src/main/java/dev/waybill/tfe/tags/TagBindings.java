package dev.waybill.tfe.tags;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.internal.jsonapi.TagDocuments;
import java.util.List;
import java.util.Map;

/**
 * Calls on the key and value tags of workspaces and projects. A workspace inherits its project's tags, and each holds
 * at most ten of its own. Thread-safe.
 */
public final class TagBindings {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#tagBindings()} does, which is the usual way here. */
    public TagBindings(Api api) {
        this.api = api;
    }

    /** Lists the tags set directly on a workspace. */
    public List<TagBinding> listForWorkspace(String workspaceId) {
        return api.get("/workspaces/{}/tag-bindings", workspaceId)
                .unpaged()
                .list(TagBinding::new)
                .toList();
    }

    /** Lists a workspace's own tags together with those that it inherits. */
    public List<EffectiveTagBinding> listEffectiveForWorkspace(String workspaceId) {
        return api.get("/workspaces/{}/effective-tag-bindings", workspaceId)
                .unpaged()
                .list(EffectiveTagBinding::new)
                .toList();
    }

    /** Lists the tags set directly on a project. */
    public List<TagBinding> listForProject(String projectId) {
        return api.get("/projects/{}/tag-bindings", projectId)
                .unpaged()
                .list(TagBinding::new)
                .toList();
    }

    /** Lists all the tags in force on a project. */
    public List<EffectiveTagBinding> listEffectiveForProject(String projectId) {
        return api.get("/projects/{}/effective-tag-bindings", projectId)
                .unpaged()
                .list(EffectiveTagBinding::new)
                .toList();
    }

    /** Adds tags to a workspace or changes their values, leaves its others, and returns the result. */
    public List<TagBinding> addToWorkspace(String workspaceId, Map<String, String> tags) {
        return api.patch("/workspaces/{}/tag-bindings", workspaceId)
                .data(TagDocuments.bindings(tags))
                .unpaged()
                .list(TagBinding::new)
                .toList();
    }

    /** Makes these a workspace's only tags of its own; an empty map removes them all. */
    public void replaceOnWorkspace(String workspaceId, Map<String, String> tags) {
        api.patch("/workspaces/{}/relationships/tag-bindings", workspaceId)
                .data(TagDocuments.bindings(tags))
                .send();
    }

    /** Adds tags to a project or changes their values, leaves its others, and returns the result. */
    public List<TagBinding> addToProject(String projectId, Map<String, String> tags) {
        return api.patch("/projects/{}/tag-bindings", projectId)
                .data(TagDocuments.bindings(tags))
                .unpaged()
                .list(TagBinding::new)
                .toList();
    }

    /** Makes these a project's only tags of its own; an empty map removes them all. */
    public void replaceOnProject(String projectId, Map<String, String> tags) {
        api.patch("/projects/{}/relationships/tag-bindings", projectId)
                .data(TagDocuments.bindings(tags))
                .send();
    }
}

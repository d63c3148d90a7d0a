package dev.waybill.tfe.tags;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.internal.jsonapi.TagDocuments;
import java.util.Collection;

/**
 * Calls on tags that are only a name. Key and value tags are under {@link TagBindings}. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/organization-tags">API's page</a>.
 */
public final class Tags {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#tags()} does, which is the usual way here. */
    public Tags(Api api) {
        this.api = api;
    }

    /** Lists the tags in use in an organization. */
    public PagedList<Tag> list(String organization) {
        return list(organization, TagListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<Tag> list(String organization, TagListOptions options) {
        return api.get("/organizations/{}/tags", organization).query(options).list(Tag::new);
    }

    /** Lists a workspace's tags. */
    public PagedList<Tag> listForWorkspace(String workspaceId) {
        return api.get("/workspaces/{}/relationships/tags", workspaceId).list(Tag::new);
    }

    /** Puts tags on a workspace by name, creating those that the organization lacks. */
    public void addToWorkspace(String workspaceId, Collection<String> names) {
        api.post("/workspaces/{}/relationships/tags", workspaceId)
                .data(TagDocuments.names(names))
                .send();
    }

    /** Takes tags off a workspace by name. Names that it does not carry are ignored. */
    public void removeFromWorkspace(String workspaceId, Collection<String> names) {
        api.delete("/workspaces/{}/relationships/tags", workspaceId)
                .data(TagDocuments.names(names))
                .send();
    }

    /** Puts one existing tag on several workspaces. */
    public void addWorkspaces(String tagId, Collection<String> workspaceIds) {
        api.post("/tags/{}/relationships/workspaces", tagId)
                .identifiers("workspaces", workspaceIds)
                .send();
    }

    /** Deletes tags from an organization, and so from every workspace that carries them. */
    public void delete(String organization, Collection<String> tagIds) {
        api.delete("/organizations/{}/tags", organization)
                .identifiers("tags", tagIds)
                .send();
    }
}

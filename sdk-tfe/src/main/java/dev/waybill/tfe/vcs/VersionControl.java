package dev.waybill.tfe.vcs;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.PagedList;

/**
 * Looks through an organization's connections to version control, and at what went wrong with them. Thread-safe.
 *
 * @since 0.2
 */
public final class VersionControl {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#versionControl()} does, which is the usual way here. */
    public VersionControl(Api api) {
        this.api = api;
    }

    /** Lists the events of the last ten days. */
    public PagedList<VcsEvent> listEvents(String organization) {
        return listEvents(organization, VcsEventListOptions.builder().build());
    }

    /** Is {@link #listEvents(String)} for those that match. */
    public PagedList<VcsEvent> listEvents(String organization, VcsEventListOptions options) {
        return api.get("/organizations/{}/vcs-events", organization)
                .query(options)
                .list(VcsEvent::new);
    }

    /** Tells whether a connection can reach a repository, such as {@code acme/network}. */
    public boolean repositoryExists(String organization, String oauthTokenId, String identifier) {
        return api.get("/organizations/{}/vcs/repo", organization)
                .query("oauth_token_id", oauthTokenId)
                .query("identifier", identifier)
                .one()
                .attributes()
                .get("exists")
                .asBoolean();
    }

    /** Lists a repository's folders at a branch, tag or commit. */
    public PagedList<String> listDirectories(
            String organization, String oauthTokenId, String identifier, String branch) {
        return api.get("/organizations/{}/vcs/tree", organization)
                .query("oauth_token_id", oauthTokenId)
                .query("identifier", identifier)
                .query("branch", branch)
                .unpaged()
                .list(ApiObject::id);
    }
}

package dev.waybill.tfe.vcs;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on the installations of the server's GitHub App. Thread-safe.
 *
 * @since 0.2
 */
public final class GitHubInstallations {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#gitHubInstallations()} does, which is the usual way here. */
    public GitHubInstallations(Api api) {
        this.api = api;
    }

    /** Lists the installations that the token's user can use. */
    public PagedList<GitHubInstallation> list() {
        return list(GitHubInstallationListOptions.builder().build());
    }

    /** Is {@link #list()} for those that match. */
    public PagedList<GitHubInstallation> list(GitHubInstallationListOptions options) {
        return api.get("/github-app/installations").query(options).list(GitHubInstallation::new);
    }

    /** Reads an installation by the server's id, not GitHub's. */
    public GitHubInstallation read(String installationId) {
        return api.get("/github-app/installation/{}", installationId).one(GitHubInstallation::new);
    }

    /** Lists the repositories that the user can reach through an installation. */
    public PagedList<GitHubRepository> listRepositories(String installationId) {
        return api.get("/github-app-installations/{}/repos", installationId).list(GitHubRepository::new);
    }

    /** Lists the installations that are linked to an organization. */
    public PagedList<GitHubInstallation> listLinked(String organization) {
        return api.get("/organizations/{}/github-app-installations", organization)
                .list(GitHubInstallation::new);
    }

    /** Lists the repositories of a linked installation. */
    public PagedList<GitHubRepository> listLinkedRepositories(String organization, String installationId) {
        return api.get("/organizations/{}/github-app-installations/{}/repos", organization, installationId)
                .list(GitHubRepository::new);
    }

    /** Links an installation to an organization. */
    public void link(String organization, String installationId) {
        api.post("/organizations/{}/github-app-installations/{}/link-account", organization, installationId)
                .send();
    }

    /** Lists the GitHub accounts with which a user has authorized the app. */
    public PagedList<GitHubAuthorization> listAuthorizations(String userId) {
        return api.get("/users/{}/github-app-oauth-tokens", userId).list(GitHubAuthorization::new);
    }
}

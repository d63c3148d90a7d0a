package dev.waybill.gitstate.internal.pulls;

import dev.waybill.gitstate.internal.transport.RestApi;
import java.util.Map;
import java.util.Set;

/** The part of GitHub's API that Gitea's has too. */
abstract class PullsClient extends ForgeClient {
    final RestApi api;
    final String repo;
    final String pulls;
    final String base;

    PullsClient(RestApi api, String repository, String base) {
        this.api = api;
        this.repo = "/repos/" + RestApi.escape(repository).replace("%2F", "/");
        this.pulls = repo + "/pulls";
        this.base = base;
    }

    @Override
    Pull open(String branch, String title, String description) {
        return Pull.read(
                api.call("POST", pulls, Map.of("head", branch, "base", base, "title", title, "body", description)));
    }

    @Override
    void describe(Pull pull, String title, String description) {
        api.call("PATCH", pulls + "/" + pull.number(), Map.of("title", title, "body", description));
    }

    /** These refusals may be of one that has been merged meanwhile. */
    @Override
    void close(Pull pull) {
        api.callUnless(Set.of(412, 422), "PATCH", pulls + "/" + pull.number(), Map.of("state", "closed"));
    }
}

package dev.waybill.gitstate.internal.pulls;

import dev.waybill.core.Value;
import dev.waybill.gitstate.MergeMethod;
import dev.waybill.gitstate.internal.transport.RestApi;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** GitHub's REST API. Its version is pinned, because a later one has no {@code merge_commit_sha}. */
final class GitHubClient extends PullsClient {
    static final RestApi.Manners MANNERS = new RestApi.Manners(
            Map.of(
                    "Accept",
                    "application/vnd.github+json",
                    "X-GitHub-Api-Version",
                    "2022-11-28",
                    "User-Agent",
                    "Waybill"),
            true,
            Duration.ofSeconds(1));

    private final String owner;

    GitHubClient(RestApi api, String repository, String base) {
        super(api, repository, base);
        this.owner = repository.substring(0, repository.indexOf('/'));
    }

    /** A filter that GitHub cannot resolve is ignored, so each result's branch is checked. */
    @Override
    Optional<Pull> find(String branch) {
        Value found = api.get(pulls + "?state=all&per_page=100&head=" + RestApi.escape(owner + ":" + branch) + "&base="
                + RestApi.escape(base));
        return Pull.current(found.asList().stream()
                .filter(pull -> pull.get("head.ref").asString().equals(branch))
                .map(Pull::read));
    }

    @Override
    boolean isBeingChecked(Pull pull) {
        return Pull.text(api.get(pulls + "/" + pull.number()), "mergeable_state")
                .equals(Optional.of("unknown"));
    }

    @Override
    boolean mustCatchUp(Pull pull) {
        return Pull.text(api.get(pulls + "/" + pull.number()), "mergeable_state")
                .filter(Set.of("behind", "dirty")::contains)
                .isPresent();
    }

    /** An administrator's token could merge past the branch's protection, so a blocked one is not tried. */
    @Override
    boolean merge(Pull pull, String head, MergeMethod method) {
        String path = pulls + "/" + pull.number();
        return Pull.text(api.get(path), "mergeable_state")
                        .filter(Set.of("clean", "unstable", "has_hooks")::contains)
                        .isPresent()
                && api.callUnless(
                                Set.of(405, 409),
                                "PUT",
                                path + "/merge",
                                Map.of("sha", head, "merge_method", method.value()))
                        .isPresent();
    }
}

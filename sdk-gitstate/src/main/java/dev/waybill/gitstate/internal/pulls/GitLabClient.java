package dev.waybill.gitstate.internal.pulls;

import dev.waybill.core.Value;
import dev.waybill.gitstate.MergeMethod;
import dev.waybill.gitstate.PullRequest;
import dev.waybill.gitstate.internal.transport.RestApi;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** GitLab's REST API, version 4. */
final class GitLabClient extends ForgeClient {
    static final RestApi.Manners MANNERS =
            new RestApi.Manners(Map.of("Accept", "application/json"), true, Duration.ZERO);

    private final RestApi api;
    private final String pulls;
    private final String base;

    GitLabClient(RestApi api, String repository, String base) {
        this.api = api;
        this.base = base;
        this.pulls = "/projects/" + RestApi.escape(repository) + "/merge_requests";
    }

    /** Anyone's fork may have a branch of the same name. */
    @Override
    Optional<Pull> find(String branch) {
        Value found = api.get(pulls + "?state=all&per_page=100&source_branch=" + RestApi.escape(branch)
                + "&target_branch=" + RestApi.escape(base));
        return Pull.current(found.asList().stream()
                .filter(pull -> pull.find("source_project_id").equals(pull.find("target_project_id")))
                .map(GitLabClient::read));
    }

    @Override
    Pull open(String branch, String title, String description) {
        return read(api.call(
                "POST",
                pulls,
                Map.of(
                        "source_branch",
                        branch,
                        "target_branch",
                        base,
                        "title",
                        title,
                        "description",
                        description,
                        "remove_source_branch",
                        true)));
    }

    @Override
    void describe(Pull pull, String title, String description) {
        api.call("PUT", pulls + "/" + pull.number(), Map.of("title", title, "description", description));
    }

    @Override
    void close(Pull pull) {
        api.call("PUT", pulls + "/" + pull.number(), Map.of("state_event", "close"));
    }

    @Override
    boolean isBeingChecked(Pull pull) {
        return Pull.text(api.get(pulls + "/" + pull.number()), "detailed_merge_status")
                .filter(Set.of("unchecked", "checking", "preparing", "approvals_syncing")::contains)
                .isPresent();
    }

    @Override
    boolean mustCatchUp(Pull pull) {
        return Pull.text(api.get(pulls + "/" + pull.number()), "detailed_merge_status")
                .filter(Set.of("need_rebase", "conflict")::contains)
                .isPresent();
    }

    @Override
    boolean merge(Pull pull, String head, MergeMethod method) {
        Map<String, Object> how = Map.of("sha", head, "squash", method.equals(MergeMethod.SQUASH));
        return api.callUnless(Set.of(405, 406, 409, 422), "PUT", pulls + "/" + pull.number() + "/merge", how)
                .isPresent();
    }

    /** One that is {@code locked} is being merged. A fast-forward makes no merge commit. */
    private static Pull read(Value json) {
        String state = json.get("state").asString();
        boolean merged = state.equals("merged");
        return new Pull(
                json.get("iid").asInt(),
                URI.create(json.get("web_url").asString()),
                merged
                        ? PullRequest.State.MERGED
                        : state.equals("closed") ? PullRequest.State.CLOSED : PullRequest.State.WAITING,
                Pull.text(json, "sha").orElse(""),
                Pull.text(json, "title").orElse(""),
                Pull.text(json, "description").orElse(""),
                Stream.of("merge_commit_sha", "squash_commit_sha", "sha")
                        .flatMap(field -> Pull.text(json, field).stream())
                        .findFirst()
                        .filter(commit -> merged));
    }
}

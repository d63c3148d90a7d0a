package dev.waybill.gitstate.internal.pulls;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.Value;
import dev.waybill.gitstate.PullRequest;
import java.net.URI;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A pull request as its server tells of it.
 *
 * @param head the tip of its branch, which may be out of date for a moment after a push
 * @param commit empty unless it is merged
 */
record Pull(
        int number,
        URI url,
        PullRequest.State state,
        String head,
        String title,
        String description,
        Optional<String> commit) {
    /** From the form that GitHub and Gitea share. Before a merge, {@code merge_commit_sha} is only a trial. */
    static Pull read(Value json) {
        boolean merged =
                text(json, "merged_at").isPresent() || json.find("merged").equals(Optional.of(Value.of(true)));
        boolean open = json.get("state").asString().equals("open");
        return new Pull(
                json.get("number").asInt(),
                URI.create(json.get("html_url").asString()),
                merged ? PullRequest.State.MERGED : open ? PullRequest.State.WAITING : PullRequest.State.CLOSED,
                text(json, "head.sha").orElse(""),
                text(json, "title").orElse(""),
                text(json, "body").orElse(""),
                text(json, "merge_commit_sha").filter(commit -> merged));
    }

    static Optional<String> text(Value json, String path) {
        return json.find(path).filter(Value::isString).map(Value::asString).filter(text -> !text.isEmpty());
    }

    /** Of one branch's pull requests, an open one before a merged one before a closed one, and then the oldest. */
    static Optional<Pull> current(Stream<Pull> pulls) {
        return pulls.max(Comparator.comparing(Pull::isOpen)
                .thenComparing(Pull::isMerged)
                .thenComparing(Pull::number, Comparator.reverseOrder()));
    }

    boolean isOpen() {
        return state.equals(PullRequest.State.WAITING);
    }

    boolean isMerged() {
        return state.equals(PullRequest.State.MERGED);
    }

    PullRequest toResult() {
        return API.pullRequest(number, url, state, commit);
    }
}

package dev.waybill.flow.internal.steps;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.internal.progress.Progress;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.PullRequest;
import dev.waybill.terraform.internal.description.Fingerprint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The part of a commit in which people decide. Each step delivers again, which also keeps the pull request mergeable. */
record PullRequestWait(Journey journey) {
    /** It fits its section of the description, so that the plan is cut between changes. */
    static final int LONGEST_PLAN = 16_000;

    /** A new attempt is its requester asking again, so an earlier refusal does not answer it. */
    DeliveryOptions.Builder describe(DeliveryOptions.Builder options) {
        Progress progress = journey.progress();
        if (!journey.settings().usesPullRequests()) {
            return options;
        }
        if (!journey.intent().isDelete()) {
            Value spec = journey.intent().request().getValue("").find("spec").orElse(Value.emptyMap());
            options.describe("Request", Yaml.standard().write(Fingerprint.sorted(spec)));
        }
        if (!progress.planText.isEmpty()) {
            options.describe("Plan", progress.planText);
        }
        return options.proposeAgain(progress.pullRequest == null);
    }

    /** The report, unless every change has reached the branch. */
    Optional<Report> unlessMerged(List<Delivery> deliveries) {
        Progress progress = journey.progress();
        Optional<PullRequest> closed = first(deliveries, PullRequest.State.CLOSED);
        Optional<PullRequest> waiting = first(deliveries, PullRequest.State.WAITING);
        progress.proposed = waiting.isPresent();
        if (closed.isPresent()) {
            progress.url = closed.get().url();
            boolean untouched = waiting.isEmpty()
                    && first(deliveries, PullRequest.State.MERGED).isEmpty()
                    && (journey.settings().sharesRoots()
                            || progress.roots.stream().noneMatch(root -> root.leaving));
            return Optional.of(Report.ended(
                    untouched ? RequestPhase.REFUSED : RequestPhase.FAILED,
                    "The pull request " + progress.url + " was closed without being merged. Ask again for a new one."));
        }
        progress.pullRequest = waiting.map(PullRequest::url).orElse(null);
        if (waiting.isEmpty()) {
            return Optional.empty();
        }
        progress.url = progress.pullRequest;
        progress.roots.forEach(
                root -> journey.boards().checks(journey.root(root)).leave(progress.ticket));
        return Optional.of(report(journey.pace().slow()));
    }

    Report report(Duration retryAfter) {
        return Report.of(
                RequestPhase.AWAITING_APPROVAL,
                "The change waits for its pull request to be merged: " + journey.progress().pullRequest,
                retryAfter);
    }

    private static Optional<PullRequest> first(List<Delivery> deliveries, PullRequest.State state) {
        return deliveries.stream()
                .flatMap(delivery -> delivery.pullRequest().stream())
                .filter(pull -> pull.state().equals(state))
                .findFirst();
    }
}

package dev.waybill.flow.internal.steps;

import static java.util.Objects.requireNonNull;

import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.internal.plans.Approved;
import dev.waybill.flow.internal.progress.Progress;
import dev.waybill.flow.internal.progress.RootProgress;
import dev.waybill.flow.internal.progress.Stage;
import dev.waybill.flow.internal.sharing.Change;
import dev.waybill.flow.internal.sharing.RootChecks;
import dev.waybill.flow.internal.sharing.Verdict;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The stages before the commit: a plan of the change, and its approval. */
record Checking(Journey journey) {
    Report check() {
        Progress progress = journey.progress();
        if (progress.bases.isEmpty() || planned().anyMatch(root -> !checks(root).knows(progress.ticket))) {
            Map<RootProgress, Change> changes = new Survey(journey).record();
            planned().forEach(root -> checks(root).enter(progress.ticket, requireNonNull(changes.get(root))));
        }
        Map<RootProgress, Verdict> verdicts = new LinkedHashMap<>();
        planned().forEach(root -> verdicts.put(root, checks(root).ask(progress.ticket)));
        Optional<Verdict> worst = Verdict.worstOf(verdicts.values());
        worst.flatMap(Verdict::url).ifPresent(url -> progress.url = url);
        return worst.map(verdict -> switch (verdict.kind()) {
                    case ERROR, REJECTED ->
                        Report.ended(
                                RequestPhase.FAILED,
                                "The change could not be checked, and is not committed. " + verdict.message());
                    case AT_FAULT -> Report.ended(RequestPhase.REFUSED, verdict.message());
                    case BLOCKED ->
                        Report.of(
                                RequestPhase.BLOCKED, "Not committed yet. " + verdict.message(), verdict.retryAfter());
                    case HELD, WAITING ->
                        Report.of(
                                RequestPhase.CHECKING,
                                "Planning the change before it is committed. " + verdict.message(),
                                verdict.retryAfter());
                    case PASSED -> passed(verdicts);
                })
                .orElseGet(() -> passed(verdicts));
    }

    Report awaitApproval() {
        Plan plan = requireNonNull(journey.progress().held);
        Review review = new Review(journey);
        Decision decision = journey.settings().approval().isEmpty() ? Decision.approve() : review.decide(plan);
        if (decision.isApproved()) {
            // The root has moved on meanwhile. The approval holds if the new plan has the same id.
            journey.progress().checkAgain();
            return check();
        }
        return notApproved(plan, decision);
    }

    private Report passed(Map<RootProgress, Verdict> verdicts) {
        Progress progress = journey.progress();
        Review review = new Review(journey);
        List<Plan> parts = new ArrayList<>();
        verdicts.forEach((root, verdict) -> verdict.plan().ifPresent(own -> parts.add(review.shown(root, own))));
        for (RootProgress root : progress.roots) {
            Optional<Plan> own = Optional.ofNullable(verdicts.get(root)).flatMap(Verdict::plan);
            root.rerun = !root.changesFiles && own.map(Plan::hasChanges).orElse(!root.secrets.isEmpty());
        }
        boolean known = !verdicts.isEmpty() && parts.size() == verdicts.size();
        Plan plan = known
                ? review.join(parts).build()
                : review.join(List.of()).hasChanges(changesAnything()).build();
        if (journey.intent().isPreview()) {
            String changes = !plan.hasChanges()
                    ? "Nothing would change."
                    : known
                            ? "Terraform would make these changes: " + plan.summary() + "."
                            : "The files would change. No plan shows to what effect.";
            return Report.ended(RequestPhase.PREVIEWED, changes + "\n" + new Survey(journey).explanation())
                    .with(plan);
        }
        if (journey.settings().approval().isPresent()) {
            progress.filesOnly = !journey.settings().runsTerraform()
                    || progress.roots.stream()
                            .anyMatch(root ->
                                    journey.engine().runner().appliesByItself(journey.job(root, UnitRequest.plan())));
            Decision decision = review.decide(plan);
            if (!decision.isApproved()) {
                journey.leaveBoards();
                return notApproved(plan, decision);
            }
            progress.approved.addAll(Approved.digestsOf(plan));
        }
        // The step ends here, so that no step commits what it has itself found in the store.
        boolean destroysFirst = !journey.settings().sharesRoots()
                && progress.roots.stream().anyMatch(root -> root.leaving && root.changesFiles);
        if (journey.settings().usesPullRequests()) {
            if (destroysFirst && journey.settings().approval().isEmpty()) {
                return Report.ended(
                        RequestPhase.REFUSED,
                        "The request's resources would be destroyed before anyone saw the pull request that removes its files. Give the flow an approval, which then decides.");
            }
            progress.planText = known
                    ? plan.render().withMaxLength(PullRequestWait.LONGEST_PLAN).text()
                    : "";
        }
        progress.stage = destroysFirst ? Stage.DESTROY : Stage.COMMIT;
        return Report.of(
                destroysFirst ? RequestPhase.RUNNING : RequestPhase.COMMITTING,
                "The change is accepted.",
                Duration.ZERO);
    }

    private Report notApproved(Plan plan, Decision decision) {
        if (decision.isRejected()) {
            return Report.ended(RequestPhase.REFUSED, "The change was rejected: " + decision.reason())
                    .with(plan);
        }
        journey.progress().stage = Stage.APPROVAL;
        journey.progress().held = plan;
        return new Review(journey).held("The change", plan, decision);
    }

    private boolean changesAnything() {
        return journey.progress().changesStore
                || journey.progress().roots.stream().anyMatch(root -> root.rerun);
    }

    /** A root that the request has left already has nothing more to check. */
    private Stream<RootProgress> planned() {
        return journey.progress().roots.stream()
                .filter(root -> journey.settings().check() && root.commits.isEmpty());
    }

    private RootChecks checks(RootProgress root) {
        return journey.boards().checks(journey.root(root));
    }
}

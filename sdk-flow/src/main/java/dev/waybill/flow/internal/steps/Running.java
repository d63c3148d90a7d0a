package dev.waybill.flow.internal.steps;

import dev.waybill.core.internal.Masker;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.internal.engine.Outages;
import dev.waybill.flow.internal.engine.RootJob;
import dev.waybill.flow.internal.plans.Approved;
import dev.waybill.flow.internal.progress.Progress;
import dev.waybill.flow.internal.progress.RootProgress;
import dev.waybill.flow.internal.progress.Stage;
import dev.waybill.flow.internal.sharing.RootRuns;
import dev.waybill.flow.internal.sharing.Verdict;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.output.SecretOutputs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The stages in which Terraform changes things. A request is ready only when a run that includes it has succeeded. */
record Running(Journey journey) {
    /** Destroys the request's own roots that it leaves, while their files are still there. */
    Report destroy() {
        Map<RootProgress, Verdict> verdicts = new LinkedHashMap<>();
        journey.progress().roots.stream()
                .filter(root -> root.leaving && root.changesFiles)
                .forEach(root -> verdicts.put(root, ownRun(root, UnitRequest.destroy(approval()))));
        return unless(verdicts).orElseGet(() -> {
            journey.progress().stage = Stage.COMMIT;
            return Report.of(RequestPhase.COMMITTING, "The resources are destroyed.", Duration.ZERO);
        });
    }

    Report follow() {
        Map<RootProgress, Verdict> verdicts = new LinkedHashMap<>();
        for (RootProgress root : journey.progress().roots) {
            if (journey.settings().sharesRoots()) {
                verdicts.put(root, sharedRun(root));
            } else if (!root.leaving) {
                verdicts.put(root, ownRun(root, UnitRequest.apply(approval())));
            }
        }
        return unless(verdicts)
                .orElseGet(
                        () -> !journey.settings().runsTerraform() || isStillInStore() ? finish(verdicts) : overtaken());
    }

    /** A run that includes the commit may also include a later one that undoes it. */
    private boolean isStillInStore() {
        Set<List<Object>> now = journey.pipelines().stream()
                .flatMap(pipeline -> journey.settings().dispatcher().placements(journey.workId(pipeline)).stream())
                .filter(Survey::isTerraform)
                .map(placement -> List.<Object>of(placement.files(), placement.commit()))
                .collect(Collectors.toSet());
        return now.equals(journey.progress().placements.stream()
                .filter(placement -> Survey.isTerraform(placement.directory(), placement.files()))
                .map(placement -> List.<Object>of(placement.files(), placement.commit()))
                .collect(Collectors.toSet()));
    }

    /** If only the history was rewritten, the new commit is followed. Another's change is never undone unasked. */
    private Report overtaken() {
        Pipelines.run(journey);
        journey.progress().stage = Stage.RUN;
        if (!journey.pipelines().stream()
                .allMatch(pipeline -> journey.preview(pipeline).changes().isEmpty())) {
            return Report.ended(
                    RequestPhase.FAILED,
                    "The change was committed, and has since been reverted or replaced in the store. Ask again to restore it.");
        }
        journey.leaveBoards();
        journey.progress().checkAgain();
        return Report.of(
                RequestPhase.CHECKING,
                "The store's history has changed, so the request is checked again.",
                Duration.ZERO);
    }

    private Verdict sharedRun(RootProgress root) {
        Progress progress = journey.progress();
        RootRuns runs = journey.boards().runs(journey.root(root));
        runs.approve(progress.ticket, progress.approved);
        Verdict verdict = runs.ask(progress.ticket, root.commits, root.rerun, root.footprint);
        boolean failed = List.of(Verdict.Kind.AT_FAULT, Verdict.Kind.BLOCKED, Verdict.Kind.REJECTED)
                .contains(verdict.kind());
        if (failed && !root.changesFiles && !root.rerun) {
            // That run may be long past. Asking again is how a requester retries, and no commit will start another.
            root.rerun = true;
            verdict = runs.ask(progress.ticket, root.commits, true, root.footprint);
        }
        // A blocking call waits for the new plan, since it would return at the old hold.
        return verdict.kind() == Verdict.Kind.WAITING && !journey.blocking()
                ? runs.standingHold(root.footprint).orElse(verdict)
                : verdict;
    }

    private Verdict ownRun(RootProgress root, UnitRequest request) {
        RootJob job = journey.job(root, request);
        job.commit = root.commits.isEmpty() ? null : root.commits.get(root.commits.size() - 1);
        job.rerun = root.rerun;
        UnitResult result = journey.engine().step(job);
        // The last one is kept, so that while another root is awaited this one's run is read again and not repeated.
        result.checkpoint().ifPresent(checkpoint -> root.checkpoint = checkpoint);
        return result.status().equals(UnitStatus.FAILED)
                ? Verdict.atFault(journey.engine().failureOf(job, result).words(), result.url())
                : Verdict.ofRun(result, whole -> whole)
                        .after(result.retryAfter().orElse(journey.pace().poll()));
    }

    private Approval approval() {
        Set<String> approved = Set.copyOf(journey.progress().approved);
        return journey.settings().approval().isEmpty() ? Approval.automatic() : Approved.only(approved);
    }

    /** The report, unless every run has succeeded. */
    private Optional<Report> unless(Map<RootProgress, Verdict> verdicts) {
        Optional<Verdict> worst = Verdict.worstOf(verdicts.values());
        worst.flatMap(Verdict::url).ifPresent(url -> journey.progress().url = url);
        String committed = journey.progress().stage == Stage.RUN ? "The change is committed. " : "";
        return worst.filter(verdict -> verdict.kind() != Verdict.Kind.PASSED).map(verdict -> switch (verdict.kind()) {
            case ERROR, REJECTED -> Report.ended(RequestPhase.FAILED, committed + verdict.message());
            case AT_FAULT ->
                Report.ended(
                        RequestPhase.FAILED,
                        committed + "Terraform failed on this request. Correct it, ask again or delete it.\n"
                                + verdict.message());
            case BLOCKED -> Report.of(RequestPhase.BLOCKED, committed + verdict.message(), verdict.retryAfter());
            case HELD -> held(verdicts, verdict);
            case WAITING, PASSED ->
                Report.of(RequestPhase.RUNNING, "Waiting for Terraform. " + verdict.message(), verdict.retryAfter());
        });
    }

    /** The run has planned again. If this request's changes are not those approved, they need approval of their own. */
    private Report held(Map<RootProgress, Verdict> verdicts, Verdict verdict) {
        Progress progress = journey.progress();
        Review review = new Review(journey);
        List<Plan> lapsed = new ArrayList<>();
        verdicts.forEach((root, each) -> each.plan()
                .map(own -> review.shown(root, own))
                .filter(own -> !Approved.covers(progress.approved, own))
                .ifPresent(lapsed::add));
        if (lapsed.isEmpty() || journey.settings().approval().isEmpty()) {
            return Report.of(
                    RequestPhase.AWAITING_APPROVAL, "The run is held. " + verdict.message(), verdict.retryAfter());
        }
        Plan plan = review.join(lapsed).build();
        Decision decision = review.decide(plan);
        if (!decision.isApproved()) {
            // Even a rejection only holds it: the files are committed, and the run is the neighbours' too.
            Report held = review.held("The run would change something else than was approved, and", plan, decision);
            return journey.settings().sharesRoots() ? held.after(verdict.retryAfter()) : held;
        }
        progress.approved.addAll(Approved.digestsOf(plan));
        return Report.of(RequestPhase.RUNNING, "The run's changes are approved.", Duration.ZERO);
    }

    private Report finish(Map<RootProgress, Verdict> verdicts) {
        journey.progress().roots.forEach(root -> journey.release(root, root.leaving));
        String scope = new Review(journey).scope();
        if (!journey.settings().runsTerraform()) {
            return journey.intent().isDelete()
                    ? Report.ended(RequestPhase.DELETED, "The request's files are removed from the store." + scope)
                    : Report.ended(
                            RequestPhase.READY,
                            "The request's files are committed, for whatever watches the store to apply." + scope);
        }
        if (journey.intent().isDelete()) {
            return Report.ended(RequestPhase.DELETED, "The request is deleted." + scope);
        }
        List<Output> own = new ArrayList<>();
        try {
            verdicts.forEach((root, verdict) -> {
                // A resource can copy a secret to an attribute that is not marked, and other outputs are stored.
                Masker secrets = journey.masker(root);
                root.outputs.forEach(name -> verdict.outputs()
                        .get()
                        .find(name)
                        .map(output -> SecretOutputs.marked(asAsked(output), secrets))
                        .ifPresent(own::add));
            });
        } catch (UnitException unreadable) {
            return Report.ended(
                    RequestPhase.READY,
                    "The request is ready, without its outputs. " + Outages.describe(unreadable) + scope);
        }
        return Report.ended(RequestPhase.READY, "The request is ready." + scope).with(Outputs.of(own));
    }

    /** The output without the prefix that keeps it apart in the root. */
    private Output asAsked(Output output) {
        return journey.names()
                .filter(names -> output.name().startsWith(names.prefix()))
                .findFirst()
                .map(names -> names.withoutPrefix(output))
                .orElse(output);
    }
}

package dev.waybill.gitstate.internal.pulls;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.InvalidInputException;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.MergeMethod;
import dev.waybill.gitstate.PullRequest;
import dev.waybill.gitstate.internal.git.Pacing;
import dev.waybill.gitstate.internal.git.SideBranches;
import dev.waybill.gitstate.internal.git.SideCommit;
import dev.waybill.gitstate.internal.git.SideDraft;
import dev.waybill.gitstate.internal.store.Backend;
import dev.waybill.gitstate.internal.store.Job;
import dev.waybill.gitstate.internal.store.Revisions;
import dev.waybill.gitstate.internal.tree.ContentId;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a store's jobs against the base branch's tip, and brings each topic's pull request in line with what its job
 * would change. Every step starts from what the servers say, so any of them can be repeated, by any process.
 *
 * <p>Used by the store's thread alone.
 */
public final class Proposer implements Backend {
    private static final Logger LOG = LoggerFactory.getLogger(Proposer.class);
    private static final int MOST_TIPS_KEPT = 4096;

    /** Their pauses come to about half a minute. */
    private static final int MOST_MERGE_ATTEMPTS = 8;

    private interface Step {
        void run() throws InterruptedException;
    }

    private final SideBranches branches;
    private final Series series;
    private final ForgeClient forge;
    private final Optional<MergeMethod> merge;
    private final Pacing pacing;
    private final int maxAttempts;

    /** By branch, so that asking after an unchanged pull request fetches nothing. */
    private final Map<String, SideCommit> tips = new HashMap<>();

    public Proposer(
            SideBranches branches,
            Series series,
            ForgeClient forge,
            Optional<MergeMethod> merge,
            Pacing pacing,
            int maxAttempts) {
        this.branches = branches;
        this.series = series;
        this.forge = forge;
        this.merge = merge;
        this.pacing = pacing;
        this.maxAttempts = maxAttempts;
    }

    /** A job that is to be tried again ends the attempt, so that none overtakes it. */
    @Override
    public void attempt(List<Job<?>> jobs) throws InterruptedException {
        if (!guard(jobs, branches::refresh)) {
            return;
        }
        for (Job<?> job : jobs) {
            job.failIfOver();
            if (!job.isDone() && !guard(List.of(job), () -> run(job))) {
                return;
            }
        }
    }

    private boolean guard(List<Job<?>> jobs, Step step) throws InterruptedException {
        GitException failure;
        try {
            step.run();
            return true;
        } catch (GitException e) {
            failure = e;
        } catch (UncheckedIOException e) {
            branches.close();
            failure = API.gitException(
                    GitException.Reason.UNAVAILABLE,
                    "Cannot read the local copy of " + branches + ": " + e.getCause() + ". Check java.io.tmpdir.",
                    e);
        }
        for (Job<?> job : jobs) {
            job.attemptFailed(failure, maxAttempts);
        }
        if (!jobs.stream().allMatch(Job::isDone)) {
            pacing.afterFailure(failure);
        }
        return false;
    }

    private void run(Job<?> job) throws InterruptedException {
        SideDraft draft = stage(job);
        Optional<Pull> pull = Optional.empty();
        if (job.writes() && !job.wasRefused()) {
            Series.Latest latest = series.latest(draft.topic().key());
            if (latest.pull().filter(Pull::isMerged).isPresent()) {
                // It may have been merged since the base was fetched.
                branches.refresh();
                draft = stage(job);
            }
            try {
                pull = job.wasRefused()
                        ? Optional.empty()
                        : draft.changesNothing() ? settle(draft, latest) : Optional.of(propose(job, draft, latest));
            } catch (DeliveryRefusedException | InvalidInputException e) {
                job.fail(e);
                return;
            }
        }
        job.finish(new Answers(branches.history(), pull));
        pacing.afterSuccess();
    }

    private SideDraft stage(Job<?> job) {
        SideDraft draft = branches.begin();
        job.stage(() -> draft);
        return draft;
    }

    /** The base is as it should be. Returns the pull request that made it so, and retires one that would change it. */
    private Optional<Pull> settle(SideDraft draft, Series.Latest latest) {
        if (latest.pull().isEmpty()) {
            return Optional.empty();
        }
        Pull pull = latest.pull().get();
        boolean same = Description.isOfSameChange(draft, pull);
        if (pull.isMerged()) {
            return latest.pull().filter(merged -> same || draft.topic().ownFile() == null);
        }
        // One that is open for this same change is being merged: a server moves the branch before it says so.
        if (!same) {
            retire(pull);
            if (pull.isOpen()) {
                requireUnmerged(pull, latest.branch());
            }
        }
        return Optional.empty();
    }

    /** A merge may overtake the closing, which servers then ignore. The next attempt starts from what it brought. */
    private void requireUnmerged(Pull closed, String branch) {
        if (forge.find(branch).filter(now -> now.isOpen() || now.isMerged()).isPresent()) {
            throw API.gitException(
                    GitException.Reason.UNAVAILABLE,
                    "Cannot close " + closed.url() + ", which may be being merged. Try again.",
                    null);
        }
        if (branches.refresh()) {
            throw API.gitException(
                    GitException.Reason.BRANCH_MOVED, "Other writers kept moving " + branches + ". Try again.", null);
        }
    }

    private void retire(Pull pull) {
        if (!Description.isRetired(pull)) {
            forge.describe(pull, pull.title(), Description.retired(pull));
        }
        if (pull.isOpen()) {
            forge.close(pull);
        }
    }

    private Pull propose(Job<?> job, SideDraft draft, Series.Latest latest) throws InterruptedException {
        Description description = Description.of(draft);
        Optional<Pull> open = latest.pull().filter(Pull::isOpen);
        Optional<Pull> declined =
                latest.pull().filter(last -> !last.isOpen() && !last.isMerged() && description.isOfSameChangeAs(last));
        if (declined.isPresent() && !draft.topic().review().again()) {
            return declined.get();
        }
        String branch = open.isPresent() ? latest.branch() : latest.nextBranch();
        SideCommit tip = update(job, branch, open, draft, description);
        Pull pull = open.orElseGet(() -> open(branch, description));
        if (!description.isShownBy(pull)) {
            forge.describe(pull, description.titleFor(pull), description.text());
        }
        boolean fresh = open.filter(old -> old.head().equals(tip.id())).isEmpty();
        if (merge.isPresent() && tip.isOurs() && merge(pull, tip, fresh ? MOST_MERGE_ATTEMPTS : 1)) {
            Pull merged = forge.find(branch).orElse(pull);
            branches.refresh();
            return merged;
        }
        return pull;
    }

    /** Gitea opens two for one branch if it is asked twice at once. The later one then gives way. */
    private Pull open(String branch, Description description) {
        Pull opened = forge.open(branch, description.title(), description.text());
        Optional<Pull> earlier = forge.find(branch).filter(other -> other.isOpen() && other.number() < opened.number());
        if (earlier.isPresent()) {
            retire(opened);
            return earlier.get();
        }
        LOG.info("Opened {}", opened.url());
        return opened;
    }

    /** Servers check a new commit in the background, and again whenever the base moves. Reviews are not waited for. */
    private boolean merge(Pull pull, SideCommit tip, int attempts) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            boolean wasBeingChecked = attempt < attempts && forge.isBeingChecked(pull);
            if (forge.merge(pull, tip.id(), merge.orElseThrow())) {
                return true;
            }
            boolean baseMoved = branches.refresh();
            branches.requireNoConflict(tip);
            if (attempt == attempts || !(wasBeingChecked || baseMoved || forge.isBeingChecked(pull))) {
                return false;
            }
            pacing.beforeAskingAgain(attempt);
        }
    }

    /** Makes the branch deliver the draft, and leaves it alone if it does. */
    private SideCommit update(
            Job<?> job, String branch, Optional<Pull> open, SideDraft draft, Description description) {
        Optional<SideCommit> found = Optional.ofNullable(tips.remove(branch))
                .filter(known -> open.map(Pull::head).equals(Optional.of(known.id())))
                .or(() -> branches.read(branch));
        if (found.isPresent()
                && !found.get().isOurs()
                && open.filter(description::isOfSameChangeAs).isEmpty()) {
            throw API.refusal(
                    DeliveryRefusedException.Reason.NOT_OWNER,
                    "The branch " + branch + " holds someone else's commit, which this change would overwrite. "
                            + open.map(pull -> "Merge or close " + pull.url()).orElse("Delete the branch") + " first.");
        }
        SideCommit tip = found.filter(old -> !old.isOurs() || (old.delivers(draft) && !isHeldBack(old, open, draft)))
                .orElseGet(() -> push(job, branch, found, draft));
        if (tips.size() >= MOST_TIPS_KEPT) {
            tips.clear();
        }
        tips.put(branch, tip);
        return tip;
    }

    /** Servers word a lost race in many ways, and some refusals as a race, so it is one only if a branch has moved. */
    private SideCommit push(Job<?> job, String branch, Optional<SideCommit> old, SideDraft draft) {
        try {
            return branches.push(branch, old, draft);
        } catch (GitException refusal) {
            boolean wordedAsRace = refusal.reason().equals(GitException.Reason.BRANCH_MOVED);
            if (!wordedAsRace && !refusal.reason().equals(GitException.Reason.PUSH_REJECTED)) {
                throw refusal;
            }
            String said = String.valueOf(refusal.getMessage());
            if (branches.refresh() || !branches.read(branch).map(SideCommit::id).equals(old.map(SideCommit::id))) {
                throw API.gitException(GitException.Reason.BRANCH_MOVED, said, refusal.getCause());
            }
            // A rival may hold the branch's lock, and not have moved it yet.
            job.declined(API.gitException(GitException.Reason.PUSH_REJECTED, said, refusal.getCause()), maxAttempts);
            throw refusal;
        }
    }

    private boolean isHeldBack(SideCommit tip, Optional<Pull> open, SideDraft draft) {
        return tip.isBehind(draft) && open.filter(forge::mustCatchUp).isPresent();
    }

    @Override
    public void close() {
        branches.close();
    }

    /** The base branch's past, in which a change that is not merged has no commit. */
    private record Answers(Revisions base, Optional<Pull> pull) implements Revisions {
        @Override
        public Optional<String> lastChange(String mark, List<String> paths) {
            return pull.stream().allMatch(Pull::isMerged) ? base.lastChange(mark, paths) : Optional.empty();
        }

        @Override
        public Optional<Boolean> contains(String revision, String other) {
            return base.contains(revision, other);
        }

        @Override
        public Map<ContentId, byte[]> contents(Set<ContentId> wanted) {
            return base.contents(wanted);
        }

        @Override
        public Optional<PullRequest> pullRequest() {
            return pull.map(Pull::toResult);
        }
    }
}

package dev.waybill.tfe.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.configurations.ConfigurationStatus;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.follow.FollowSettings;
import dev.waybill.tfe.internal.follow.RecentRuns;
import dev.waybill.tfe.internal.follow.RunPlans;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.internal.follow.RunQueue;
import dev.waybill.tfe.internal.follow.RunStepper;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.workspaces.Workspace;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the run that includes a commit, then hands over to {@link RunStepper}. It polls the workspace, which names its
 * current run. The run list allows only 30 requests a minute, so it is read only when a run may have been missed.
 */
public final class CommitSearch {
    public static final Duration DEFAULT_START_TIMEOUT = Duration.ofMinutes(5);

    private final RunPoller poller;
    private final Checkpoint checkpoint;
    private final RunStepper stepper;
    private final RunHistory history;
    private final WantedCommit commit;
    private final Duration startTimeout;
    private boolean trustsArrival;

    public CommitSearch(
            RunHistory history, FollowSettings settings, RunPlans plans, WantedCommit commit, Duration startTimeout) {
        this.checkpoint = commit.checkpointFor(history.workspaceId);
        this.poller = new RunPoller(history.tfe, settings, checkpoint);
        this.stepper = new RunStepper(poller, plans);
        this.history = history;
        this.commit = commit;
        this.startTimeout = startTimeout;
    }

    /** Where the repository cannot be asked: if the commit's run fails, that of a later push to its branch counts. */
    public CommitSearch acceptingLaterPushes() {
        trustsArrival = true;
        return this;
    }

    public UnitResult step() {
        return poller.step(this::advance);
    }

    public UnitResult await() {
        return poller.await(this::advance, RunPoller::isUnfinished);
    }

    private UnitResult advance() {
        Inclusion inclusion = new Inclusion(commit, history);
        if (checkpoint.watch.run == null) {
            Workspace workspace = history.workspace();
            Optional<Run> found =
                    RecentRuns.current(poller.tfe, workspace).flatMap(run -> searchFrom(run, workspace, inclusion));
            if (found.isEmpty()) {
                return waitForRun(workspace, inclusion);
            }
            checkpoint.watch.run = found.get().id();
        }
        UnitResult result;
        try {
            result = stepper.advance();
        } catch (RunException ended) {
            return successor(inclusion).orElseThrow(() -> ended);
        }
        return result.status().equals(UnitStatus.REJECTED)
                ? successor(inclusion).orElse(result)
                : result;
    }

    private Optional<Run> searchFrom(Run current, Workspace workspace, Inclusion inclusion) {
        Optional<String> sha = history.shaOf(current.configurationVersion());
        String seen = current.id() + sha.map(text -> "@" + text).orElse("");
        if (seen.equals(checkpoint.search.seenRun)) {
            return Optional.empty();
        }
        Optional<Run> found = Optional.of(current).filter(inclusion::isIn);
        // A run after ours would have our commit in its history, so one that does not is still before ours.
        boolean isBeforeOurs = commit.knowsHistory()
                && sha.isPresent()
                && Inclusion.appliesEverything(current)
                && inclusion.doubt().isEmpty();
        if (found.isEmpty() && !isBeforeOurs) {
            List<Run> latest = history.asOf(workspace);
            found = latest.stream()
                    .filter(inclusion::isIn)
                    .findFirst()
                    .or(() -> history.olderThan(latest, commit.sha()).stream()
                            .filter(inclusion::isIn)
                            .findFirst());
        }
        if (inclusion.doubt().isEmpty()) {
            checkpoint.search.seenRun = seen;
        }
        return found;
    }

    /** What becomes of the commit now that its run has ended without applying it; empty if that end stands. */
    private Optional<UnitResult> successor(Inclusion inclusion) {
        String ended = requireNonNull(checkpoint.watch.run);
        Workspace workspace = history.workspace();
        List<Run> latest = history.asOf(workspace);
        boolean isListed = RunHistory.has(latest, ended);
        boolean isIdle = RecentRuns.current(poller.tfe, workspace)
                .filter(run -> run.status().isFinal())
                .isPresent();
        Optional<Run> later = isListed ? laterThan(ended, latest, inclusion) : Optional.empty();
        if (later.isEmpty() && !(isListed && isIdle) && inclusion.doubt().isEmpty()) {
            later = laterThan(ended, history.now(), inclusion);
        }
        if (later.isEmpty()) {
            return inclusion.doubt().map(poller::running);
        }
        checkpoint.forgetRun();
        checkpoint.watch.run = later.get().id();
        poller.report(
                ProgressEvent.Kind.STATUS,
                ended + " did not apply " + commit + ", but " + later.get().id() + " includes it too");
        // At once, so that a run which has ended counts even if the checkpoint's deadline has passed.
        return Optional.of(advance());
    }

    /** One that has succeeded, whatever has failed since; or else the newest. */
    private Optional<Run> laterThan(String ended, List<Run> latest, Inclusion inclusion) {
        List<Run> runs = new ArrayList<>(latest);
        if (trustsArrival || !RunHistory.has(latest, ended)) {
            runs.addAll(history.olderThan(latest, commit.sha()));
        }
        Predicate<Run> includes = trustsArrival ? inclusion.byArrival(runs).or(inclusion::isIn) : inclusion::isIn;
        List<Run> later =
                runs.stream().takeWhile(run -> !run.id().equals(ended)).toList();
        return Stream.concat(later.stream().filter(run -> run.status().isSuccess()), later.stream())
                .filter(includes)
                .findFirst();
    }

    private UnitResult waitForRun(Workspace workspace, Inclusion inclusion) {
        Optional<String> obstacle =
                RunTriggerRules.obstacle(workspace, commit.paths()).or(() -> obstacleInHistory(workspace, inclusion));
        if (obstacle.isPresent()) {
            throw noRun(workspace, obstacle.get());
        }
        if (inclusion.doubt().isPresent()) {
            checkpoint.idleSince = null;
            return poller.running(inclusion.doubt().get());
        }
        Optional<Run> ahead = RecentRuns.current(poller.tfe, workspace)
                .filter(run -> !run.status().isFinal());
        if (ahead.isPresent()) {
            checkpoint.idleSince = null;
            String page = poller.pageOf(workspace, ahead.get().id());
            return RunQueue.manualLock(workspace)
                    .or(() -> ahead.filter(RunStepper::needsPerson)
                            .map(run -> "a run that waits for a person at " + page))
                    .map(person -> poller.awaitingPerson(commit + " is behind " + person)
                            .url(URI.create(page))
                            .build())
                    .orElseGet(() ->
                            poller.running(commit + " is behind " + ahead.get().id()));
        }
        if (checkpoint.idleSince == null) {
            checkpoint.idleSince = poller.now();
        } else if (poller.hasPassed(startTimeout, checkpoint.idleSince)) {
            throw noRun(
                    workspace,
                    "it has been idle for " + GoDuration.format(startTimeout) + ". It watches "
                            + RunTriggerRules.describe(workspace)
                            + ". Check that the commit is there, and that the webhook is delivered"
                            + (commit.knowsHistory()
                                    ? ""
                                    : "; if the push held later commits, accept their run with includedIn"));
        }
        return poller.running("Waiting for workspace " + workspace.name() + " to start a run for " + commit);
    }

    private Optional<String> obstacleInHistory(Workspace workspace, Inclusion inclusion) {
        Related<ConfigurationVersion> latest = workspace.currentConfigurationVersion();
        Optional<ConfigurationVersion> failed =
                RecentRuns.loaded(latest).filter(version -> version.status().equals(ConfigurationStatus.ERRORED));
        if (failed.isPresent() && inclusion.isIn(latest)) {
            return Optional.of("the server could not fetch it: "
                    + failed.get().errorMessage().orElse("it gave no reason"));
        }
        if (workspace.queueAllRuns() || workspace.currentRun().id().isPresent() || checkpoint.search.surveyed) {
            return Optional.empty();
        }
        // A first run that is still in the queue may not be the current one yet.
        checkpoint.search.surveyed = !history.now().isEmpty();
        return checkpoint.search.surveyed
                ? Optional.empty()
                : Optional.of(
                        "it ignores pushes until its first run. Queue one run by hand, or turn on queue-all-runs");
    }

    private RunException noRun(Workspace workspace, String why) {
        return poller.failure(
                RunException.Reason.NO_RUN,
                "Workspace " + workspace.name() + " will not run " + commit + ": " + why + ".");
    }
}

package dev.waybill.tfe.internal.commit;

import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.configurations.ConfigurationStatus;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.follow.FollowSettings;
import dev.waybill.tfe.internal.follow.RecentRuns;
import dev.waybill.tfe.internal.follow.RunPlans;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.internal.follow.RunStepper;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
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
    private final String workspaceId;
    private final WantedCommit commit;
    private final Duration startTimeout;

    public CommitSearch(
            TfeClient tfe,
            FollowSettings settings,
            RunPlans plans,
            String workspaceId,
            WantedCommit commit,
            Duration startTimeout) {
        this.checkpoint = commit.checkpointFor(workspaceId);
        this.poller = new RunPoller(tfe, settings, checkpoint);
        this.stepper = new RunStepper(poller, plans);
        this.workspaceId = workspaceId;
        this.commit = commit;
        this.startTimeout = startTimeout;
    }

    public UnitResult step() {
        return poller.step(this::advance);
    }

    public UnitResult await() {
        return poller.await(this::advance, RunPoller::isUnfinished);
    }

    private UnitResult advance() {
        if (checkpoint.watch.run == null) {
            Workspace workspace = poller.tfe
                    .workspaces()
                    .read(
                            workspaceId,
                            WorkspaceInclude.CURRENT_RUN_CONFIGURATION_VERSION_INGRESS,
                            WorkspaceInclude.CURRENT_CONFIGURATION_VERSION_INGRESS);
            Optional<Run> found = RecentRuns.current(poller.tfe, workspace).flatMap(this::searchFrom);
            if (found.isEmpty()) {
                return waitForRun(workspace);
            }
            checkpoint.watch.run = found.get().id();
        }
        UnitResult result;
        try {
            result = stepper.advance();
        } catch (RunException ended) {
            return successor().orElseThrow(() -> ended);
        }
        return result.status().equals(UnitStatus.REJECTED) ? successor().orElse(result) : result;
    }

    private Optional<Run> searchFrom(Run current) {
        Optional<String> sha = shaOf(current.configurationVersion());
        String seen = current.id() + sha.map(text -> "@" + text).orElse("");
        if (seen.equals(checkpoint.search.seenRun)) {
            return Optional.empty();
        }
        // A run after ours would have our commit in its history, so one that does not is still before ours.
        boolean isBeforeOurs = commit.knowsHistory() && sha.isPresent() && appliesEverything(current);
        Optional<Run> found = includesCommit(current)
                ? Optional.of(current)
                : isBeforeOurs
                        ? Optional.empty()
                        : history().filter(this::includesCommit).findFirst();
        checkpoint.search.seenRun = seen;
        return found;
    }

    private Optional<UnitResult> successor() {
        String ended = checkpoint.watch.run;
        return history()
                .takeWhile(run -> !run.id().equals(ended))
                .filter(this::includesCommit)
                .findFirst()
                .map(later -> {
                    checkpoint.forgetRun();
                    checkpoint.watch.run = later.id();
                    poller.report(
                            ProgressEvent.Kind.STATUS,
                            ended + " did not apply " + commit + ", but " + later.id() + " includes it too");
                    // At once, so that a run which has ended counts even if the checkpoint's deadline has passed.
                    return advance();
                });
    }

    private Stream<Run> history() {
        return RecentRuns.withCommits(poller.tfe, workspaceId, commit.knowsHistory() ? null : commit.sha()).stream();
    }

    private UnitResult waitForRun(Workspace workspace) {
        Optional<String> obstacle =
                RunTriggerRules.obstacle(workspace, commit.paths()).or(() -> obstacleInHistory(workspace));
        if (obstacle.isPresent()) {
            throw noRun(workspace, obstacle.get());
        }
        Optional<Run> ahead = RecentRuns.current(poller.tfe, workspace)
                .filter(run -> !run.status().isFinal());
        if (ahead.isPresent()) {
            checkpoint.idleSince = null;
            String page = poller.pageOf(workspace, ahead.get().id());
            return RunStepper.needsPerson(ahead.get())
                    ? poller.awaitingPerson(commit + " is behind a run that waits for a person at " + page)
                            .url(URI.create(page))
                            .build()
                    : poller.running(commit + " is behind " + ahead.get().id());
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

    private Optional<String> obstacleInHistory(Workspace workspace) {
        Related<ConfigurationVersion> latest = workspace.currentConfigurationVersion();
        Optional<ConfigurationVersion> failed =
                RecentRuns.loaded(latest).filter(version -> version.status().equals(ConfigurationStatus.ERRORED));
        if (failed.isPresent() && shaOf(latest).filter(commit::isIn).isPresent()) {
            return Optional.of("the server could not fetch it: "
                    + failed.get().errorMessage().orElse("it gave no reason"));
        }
        if (workspace.queueAllRuns() || workspace.currentRun().id().isPresent() || checkpoint.search.surveyed) {
            return Optional.empty();
        }
        // A first run that is still in the queue may not be the current one yet.
        checkpoint.search.surveyed =
                !RecentRuns.withCommits(poller.tfe, workspaceId, null).isEmpty();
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

    private boolean includesCommit(Run run) {
        return appliesEverything(run)
                && shaOf(run.configurationVersion()).filter(commit::isIn).isPresent();
    }

    private static boolean appliesEverything(Run run) {
        return !run.isDestroy()
                && !run.planOnly()
                && !run.refreshOnly()
                && run.targetAddrs().isEmpty();
    }

    private static Optional<String> shaOf(Related<ConfigurationVersion> version) {
        return RecentRuns.loaded(version)
                .flatMap(loaded -> RecentRuns.loaded(loaded.ingressAttributes()))
                .flatMap(ingress -> ingress.commitSha());
    }
}

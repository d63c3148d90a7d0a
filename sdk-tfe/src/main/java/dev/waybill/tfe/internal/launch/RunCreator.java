package dev.waybill.tfe.internal.launch;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.ValidationException;
import dev.waybill.tfe.configurations.ConfigurationStatus;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.checkpoint.LaunchState;
import dev.waybill.tfe.internal.follow.RecentRuns;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.internal.follow.RunStepper;
import dev.waybill.tfe.internal.follow.StateOutputs;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunActions;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Brings exactly one run for a request into being, over as many steps as that takes. */
final class RunCreator {
    /** How long a run may take to show up after the reply to its creation was lost, and how often to look for it. */
    private static final Duration CREATION_GRACE = Duration.ofMinutes(1);

    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(10);

    /** Few, since a server that fails each reply and lists no such run may yet be making one every time. */
    private static final int MOST_RESENDS = 2;

    /** How long a server may take to fetch or unpack a configuration. */
    private static final Duration CONFIGURATION_GRACE = Duration.ofMinutes(5);

    private static final List<ConfigurationStatus> ARRIVING =
            List.of(ConfigurationStatus.PENDING, ConfigurationStatus.FETCHING);

    private final RunPoller poller;
    private final TfeClient tfe;
    private final Checkpoint checkpoint;
    private final LaunchState state;
    private final RunRequest request;
    private final String workspaceId;
    private final RunConfiguration configuration;
    private final EarlierRuns earlier;
    private final LaunchTurn turn;
    private final StoredSecrets secrets;
    private final LaunchCheck check;

    /** Whether the keys are this call's own, so that no earlier one can have used them. */
    private final boolean fresh;

    /** The key under which this call, rather than an earlier step, has looked for an existing run. */
    private @Nullable String surveyedKey;

    RunCreator(RunPoller poller, RunRequest request) {
        this.poller = poller;
        this.tfe = poller.tfe;
        this.checkpoint = poller.checkpoint;
        this.state = checkpoint.launch;
        this.request = request;
        this.workspaceId = request.template().workspaceId;
        this.configuration = new RunConfiguration(poller, request);
        this.earlier = new EarlierRuns(poller, request, configuration);
        this.turn = new LaunchTurn(poller, request);
        this.secrets = new StoredSecrets(poller, request);
        this.check = new LaunchCheck(poller, request, turn, secrets, earlier);
        this.fresh = state.key == null;
    }

    /** Whether the checkpoint names a run, and nothing about its creation is left to do. */
    boolean isDone() {
        return checkpoint.watch.run != null && !check.isDue();
    }

    /** Returns the step's result, or nothing once it {@link #isDone}. */
    Optional<UnitResult> advance() {
        try {
            return (checkpoint.watch.run == null ? obtainRun() : Optional.<UnitResult>empty()).or(check::advance);
        } catch (RuntimeException failure) {
            // While a run may be on its way, or is unchecked, the turn still guards the variables that it gets.
            if (failure instanceof RunException || (state.creationSentAt == null && !state.created)) {
                turn.releaseAfter(failure);
            }
            throw failure;
        }
    }

    /** Forgets the run, to make the one for this attempt. */
    void startOver(int attempt) {
        checkpoint.forgetRun();
        state.attempt = attempt;
        chooseKey();
    }

    /** Whether the run's plan is void. A caller's key asks for one run, come what may. */
    boolean isOutOfDate() {
        return !request.isKeyed() && configuration.hasChanged();
    }

    /** Deals with the run that ours is queued behind, if it is a twin or one that ours replaces. Returns whether it did. */
    boolean makeWay(Run ahead) {
        Optional<RunTag> theirs = RunTag.of(ahead);
        boolean twin = theirs.filter(found -> found.key().equals(state.key)).isPresent() && tag().marks(ahead);
        if (!twin && (theirs.isEmpty() || !RunStepper.needsPerson(ahead))) {
            return false;
        }
        List<Run> both = List.of(ahead, tfe.runs().read(requireNonNull(checkpoint.watch.run)));
        if (twin && earlier.isOurs(ahead, both)) {
            check.keepOldest(both);
            return true;
        }
        return earlier.isReplaced(ahead, both) && earlier.supersede(ahead);
    }

    private void chooseKey() {
        String given = request.template().idempotencyKey;
        if (given != null) {
            useKey(RunTag.shortDigest(state.attempt + ":" + request.purpose() + ":" + given));
            return;
        }
        if (state.seed == null) {
            state.seed = UUID.randomUUID().toString();
        }
        boolean attended = !request.unitRequest().approval().equals(Approval.manual());
        useKey((attended ? RunTag.ATTENDED : "") + RunTag.shortDigest(state.seed + ":" + state.key));
    }

    private void useKey(String key) {
        state.key = key;
        state.request = request.digest(key);
    }

    private Optional<UnitResult> obtainRun() {
        Instant notBefore = state.notBefore;
        if (notBefore != null && poller.now().isBefore(notBefore)) {
            return Optional.of(
                    poller.running("Waiting before the next try", Duration.between(poller.now(), notBefore)));
        }
        if (state.key == null) {
            chooseKey();
        }
        if (state.creationSentAt != null) {
            return recoverLostReply(state.creationSentAt);
        }
        turn.release();
        Workspace workspace = tfe.workspaces().read(workspaceId, WorkspaceInclude.CURRENT_RUN);
        boolean contended = request.isKeyed()
                || (!request.unitRequest().isPlanOnly() && (isBusy(workspace) || request.savesPlan(workspace)));
        // An upload becomes the workspace's configuration, so none is made for a run that exists.
        if (contended && !state.surveyed && request.template().source != null && survey(workspace)) {
            return surveyResult();
        }
        if (request.unitRequest().isDestroy() && StateOutputs.hasNoState(workspace) && !mayYetApply()) {
            return nothingToDestroy();
        }
        if (!configuration.isReady(workspace)) {
            return awaitConfiguration("it has not unpacked the upload");
        }
        boolean inTurn = turn.isNeeded(workspace);
        if (inTurn && !turn.take()) {
            return awaitTurn();
        }
        // A run that has only just been queued, or has ended, does not make the workspace busy: only the list can tell.
        boolean mayRepeat = state.mayRepeat && !(fresh && request.unitRequest().isPlanOnly());
        boolean stale = (inTurn && request.isKeyed()) || !Objects.equals(state.key, surveyedKey);
        if ((contended || mayRepeat) && stale && survey(workspace)) {
            turn.release();
            return surveyResult();
        }
        return create(workspace);
    }

    private Optional<UnitResult> awaitTurn() {
        turn.release();
        return Optional.of(poller.running("Waiting for another caller to queue its run in workspace " + workspaceId));
    }

    /** Returns whether no run is to be created now: it exists, or the way has yet to be cleared for it. */
    private boolean survey(Workspace workspace) {
        List<Run> recent = earlier.list();
        if (request.isKeyed()) {
            List<Run> twins = earlier.withKey(recent);
            twins.stream().findFirst().map(this::requireSameRequest).ifPresent(this::adopt);
            check.keepOldest(twins);
        } else {
            Optional<Run> same = earlier.ofSameRequest(workspace, recent);
            boolean clear = clearWay(workspace, recent, same);
            if (same.map(run -> !state.lookedAgain && mayBeEnding(run)).orElse(!clear)) {
                state.lookedAgain = same.isPresent();
                state.notBefore = poller.now().plus(LOOK_INTERVAL);
                return true;
            }
            same.ifPresent(this::adopt);
        }
        state.surveyed = true;
        surveyedKey = state.key;
        return checkpoint.watch.run != null;
    }

    /** A discard takes effect a moment after it is accepted. Until then the run merely allows nothing. */
    private boolean mayBeEnding(Run run) {
        RunActions actions = run.actions();
        return !RunTag.of(run).orElseThrow().key().equals(state.key)
                && run.hasChanges()
                && !run.autoApply()
                && run.confirmedBy().id().isEmpty()
                && !(actions.isConfirmable() || actions.isDiscardable() || actions.isCancelable());
    }

    private Optional<UnitResult> surveyResult() {
        return checkpoint.watch.run != null
                ? Optional.empty()
                : Optional.of(poller.running("Waiting for a decision on an earlier run", LOOK_INTERVAL));
    }

    /** Returns false if the new run must wait: nobody will follow it, to discard later a run that it is too soon to. */
    private boolean clearWay(Workspace workspace, List<Run> recent, Optional<Run> kept) {
        boolean clear = true;
        for (Run run : recent) {
            if (kept.equals(Optional.of(run))) {
                continue;
            }
            if (earlier.isReplaced(run, recent)) {
                clear &= earlier.supersede(run) || run.savePlan() || !earlier.isAboutToBeDecided(run);
            } else if (RunStepper.needsPerson(run) && !run.savePlan() && !run.planOnly()) {
                poller.report(
                        ProgressEvent.Kind.NEEDS_PERSON,
                        "The workspace's queue is held by a run that waits for a person at "
                                + poller.pageOf(workspace, run.id()));
            }
        }
        return clear || request.isFollowed();
    }

    /** A run that was asked for something else must get neither this request's approval nor credit for its work. */
    private Run requireSameRequest(Run run) {
        if (!tag().marks(run)) {
            throw poller.failure(
                    RunException.Reason.NO_RUN,
                    "The idempotency key already belongs to " + run.id()
                            + ", which has other inputs or options. Give this request a new key.");
        }
        return run;
    }

    private Optional<UnitResult> create(Workspace workspace) {
        secrets.prepare(workspace);
        state.variables = configuration.variables();
        return send(workspace);
    }

    private Optional<UnitResult> send(Workspace workspace) {
        if (state.turn != null && !turn.isHeld()) {
            state.creationSentAt = null;
            return awaitTurn();
        }
        Instant sentAt = poller.now();
        state.creationSentAt = sentAt;
        try {
            Run run = tfe.runs().create(workspaceId, request.runOptions(workspace, tag(), state.upload));
            checkpoint.watch.url = poller.pageOf(workspace, run.id());
            state.created = true;
            return attach(run);
        } catch (TfeException failure) {
            if (failure.mayHaveTakenEffect()) {
                return recoverLostReply(sentAt);
            }
            state.creationSentAt = null;
            if (failure instanceof ResponseException refusal) {
                turn.release();
                return withoutConfiguration(workspace, refusal);
            }
            throw failure;
        }
    }

    // The server's words come first, as the configuration may have arrived since. Its list serves where they are new.
    private Optional<UnitResult> withoutConfiguration(Workspace workspace, ResponseException refusal) {
        String words = String.valueOf(refusal.getMessage()).toLowerCase(Locale.ROOT);
        boolean missing = words.contains("configuration version is missing");
        boolean arriving = words.contains("still being processed");
        if (!missing && !arriving && refusal instanceof ValidationException) {
            Optional<List<ConfigurationStatus>> versions = configuration.statusesIfUnconfigured(workspace);
            missing = versions.filter(List::isEmpty).isPresent();
            arriving = versions.filter(statuses -> !Collections.disjoint(statuses, ARRIVING))
                    .isPresent();
        }
        if (arriving || (missing && workspace.vcsRepo().isPresent())) {
            return awaitConfiguration("it says: " + refusal.getMessage());
        }
        if (!missing) {
            throw refusal;
        }
        if (request.unitRequest().isDestroy() && workspace.resourceCount().equals(Optional.of(0))) {
            return nothingToDestroy();
        }
        throw poller.failure(
                RunException.Reason.NO_RUN,
                "Workspace " + workspace.name()
                        + " has no configuration to run. Give the unit a source, or connect a repository. "
                        + refusal.getMessage());
    }

    private Optional<UnitResult> awaitConfiguration(String why) {
        if (checkpoint.idleSince == null) {
            checkpoint.idleSince = poller.now();
        } else if (poller.hasPassed(CONFIGURATION_GRACE, checkpoint.idleSince)) {
            throw poller.failure(
                    RunException.Reason.NO_RUN,
                    "Workspace " + workspaceId + " still has no configuration ready after "
                            + GoDuration.format(CONFIGURATION_GRACE) + ": " + why);
        }
        return Optional.of(poller.running("Waiting for the server to take in the configuration"));
    }

    // While the request may be on its way it is not sent again, as nothing would stop the server acting on both.
    private Optional<UnitResult> recoverLostReply(Instant sentAt) {
        state.notBefore = poller.now().plus(LOOK_INTERVAL);
        boolean overdue = poller.hasPassed(CREATION_GRACE, sentAt);
        List<Run> recent = earlier.listFor(tag());
        Optional<Run> created = earlier.created(tag(), recent);
        if (created.isPresent()) {
            state.created = true;
            return attach(created.get());
        }
        if (!overdue) {
            return Optional.of(
                    poller.running("The request for a run got no answer; looking for the run", LOOK_INTERVAL));
        }
        Workspace workspace = tfe.workspaces().read(workspaceId);
        // A run with our tag and another creator may be ours all the same, if the token has been replaced. And were the
        // first request to arrive after all, nobody would be there to stop a second run that applies by itself.
        if (state.resends >= MOST_RESENDS
                || recent.stream().anyMatch(tag()::marks)
                || request.appliesByItself(workspace)) {
            throw poller.failure(
                    RunException.Reason.NO_RUN,
                    "The request for a run of workspace " + workspaceId
                            + " got no answer, and no run of this user's has appeared for it. Check the workspace's"
                            + " runs, and ask again.");
        }
        // The very same request in the same turn, so that whichever arrives has this caller's tag and secrets.
        state.resends++;
        return send(workspace);
    }

    private void adopt(Run run) {
        useKey(RunTag.of(run).orElseThrow().key());
        state.found = true;
        attach(run);
    }

    private Optional<UnitResult> attach(Run run) {
        checkpoint.watch.run = run.id();
        state.creationSentAt = null;
        state.notBefore = null;
        checkpoint.idleSince = null;
        if (request.template().source == null) {
            state.configuration = run.configurationVersion().id().orElse(null);
        }
        check.compare(run);
        return Optional.empty();
    }

    private Optional<UnitResult> nothingToDestroy() {
        return Optional.of(poller.result(UnitStatus.UNCHANGED)
                .message("there is nothing to destroy")
                .build());
    }

    private RunTag tag() {
        String revision = request.template().source == null ? "" : Objects.toString(state.configuration, "");
        return request.tag(requireNonNull(state.key), revision, Objects.toString(state.variables, ""));
    }

    // A run that has only just been queued is not yet the workspace's current one, so only the list can tell.
    private boolean mayYetApply() {
        return RecentRuns.applying(tfe, workspaceId).stream()
                .anyMatch(run -> !run.status().isFinal() && !run.planOnly());
    }

    private boolean isBusy(Workspace workspace) {

        return workspace.locked()
                || RecentRuns.current(tfe, workspace)
                        .filter(run -> !run.status().isFinal())
                        .isPresent();
    }
}

package dev.waybill.tfe.internal.launch;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.ValidationException;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.checkpoint.LaunchState;
import dev.waybill.tfe.internal.follow.RecentRuns;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.internal.follow.RunStepper;
import dev.waybill.tfe.internal.follow.StateOutputs;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import java.time.Duration;
import java.time.Instant;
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

    /** How long a server may take to fetch or unpack a configuration. */
    private static final Duration CONFIGURATION_GRACE = Duration.ofMinutes(5);

    private final RunPoller poller;
    private final TfeClient tfe;
    private final Checkpoint checkpoint;
    private final LaunchState state;
    private final RunRequest request;
    private final String workspaceId;
    private final RunConfiguration configuration;
    private @Nullable String userId;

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
    }

    /** Returns the step's result, or nothing once the checkpoint names the run. */
    Optional<UnitResult> advance() {
        Instant notBefore = state.notBefore;
        if (notBefore != null && poller.now().isBefore(notBefore)) {
            return Optional.of(
                    poller.running("Waiting before the next try", Duration.between(poller.now(), notBefore)));
        }
        if (state.key == null) {
            String given = request.template().idempotencyKey;
            String seed = given == null
                    ? UUID.randomUUID().toString()
                    : state.attempt + ":" + request.purpose() + ":" + given;
            state.key = RunTag.shortDigest(seed);
            state.request = request.digest(state.key);
        }
        if (state.creationSentAt != null) {
            return recoverLostReply(state.creationSentAt);
        }
        Workspace workspace = tfe.workspaces().read(workspaceId, WorkspaceInclude.CURRENT_RUN);
        if (!state.surveyed && attachToEarlierRun(workspace)) {
            return Optional.empty();
        }
        if (request.unitRequest().isDestroy() && StateOutputs.hasNoState(workspace) && !mayYetApply()) {
            return nothingToDestroy();
        }
        if (!configuration.isReady()) {
            return awaitConfiguration("it has not unpacked the upload");
        }
        // A step that went on from this same checkpoint may have made the run, and died before it could say so.
        if (!Objects.equals(state.key, surveyedKey) && attachToEarlierRun(workspace)) {
            return Optional.empty();
        }
        return create(workspace);
    }

    private boolean attachToEarlierRun(Workspace workspace) {
        Optional<Run> earlier = request.template().idempotencyKey == null
                ? takeOver(workspace)
                : findByKey().map(this::requireSameRequest);
        state.surveyed = true;
        surveyedKey = state.key;
        earlier.ifPresent(this::attach);
        return earlier.isPresent();
    }

    /** A run that was asked for something else must get neither this request's approval nor credit for its work. */
    private Run requireSameRequest(Run run) {
        if (!RunTag.of(run).equals(Optional.of(tagFor(requireNonNull(state.key), "", "")))) {
            throw poller.failure(
                    RunException.Reason.NO_RUN,
                    "The idempotency key already belongs to " + run.id()
                            + ", which has other inputs or options. Give this request a new key.");
        }
        return run;
    }

    /** Whether the run's plan is void. A caller's key asks for one run, come what may. */
    boolean isOutOfDate() {
        return request.template().idempotencyKey == null && configuration.hasChanged();
    }

    /** Finds an unfinished run of this same request, and discards those held for a request that this one replaces. */
    private Optional<Run> takeOver(Workspace workspace) {
        if (request.unitRequest().isPlanOnly() || !(isBusy(workspace) || request.savesPlan())) {
            return Optional.empty();
        }
        Optional<String> revision = configuration.revision();
        Optional<String> latest =
                revision.isEmpty() ? workspace.currentConfigurationVersion().id() : Optional.empty();
        String variables = configuration.variables();
        Run same = null;
        for (Run run : RecentRuns.all(tfe, workspaceId)) {
            RunTag tag = RunTag.of(run)
                    .filter(found -> !found.content().startsWith(RunTag.KEYED))
                    .orElse(null);
            if (tag == null || run.status().isFinal() || run.planOnly() || !isOurs(run)) {
                noteIfBlocking(workspace, run);
            } else if (same == null
                    && request.isConfirmedLike(run)
                    && tag.equals(tagFor(tag.key(), revision.orElse(""), variables))
                    && (latest.isEmpty()
                            || latest.equals(run.configurationVersion().id()))) {
                same = run;
            } else if (RunStepper.needsPerson(run)) {
                RunStepper.discard(tfe, run, RunStepper.SUPERSEDED);
            }
        }
        if (same != null) {
            state.configuration = revision.orElse(null);
            state.variables = variables;
        }
        return Optional.ofNullable(same);
    }

    private void noteIfBlocking(Workspace workspace, Run run) {
        if (RunStepper.needsPerson(run) && !run.savePlan()) {
            poller.report(
                    ProgressEvent.Kind.NEEDS_PERSON,
                    "The workspace's queue is held by a run that waits for a person at "
                            + poller.pageOf(workspace, run.id()));
        }
    }

    private Optional<UnitResult> create(Workspace workspace) {
        request.inputs().storeSensitive(poller, workspaceId);
        state.variables = configuration.variables();
        RunTag tag = tagFor(requireNonNull(state.key), Objects.toString(state.configuration, ""), state.variables);
        Instant sentAt = poller.now();
        state.creationSentAt = sentAt;
        try {
            Run run = tfe.runs().create(workspaceId, request.runOptions(tag, state.upload));
            checkpoint.watch.url = poller.pageOf(workspace, run.id());
            return attach(run);
        } catch (TfeException failure) {
            if (failure.mayHaveTakenEffect()) {
                return recoverLostReply(sentAt);
            }
            state.creationSentAt = null;
            if (failure instanceof ValidationException refusal) {
                return withoutConfiguration(workspace, refusal);
            }
            throw failure;
        }
    }

    // A missing configuration and one that is still arriving get the same status and pointer, so only the words tell.
    private Optional<UnitResult> withoutConfiguration(Workspace workspace, ValidationException refusal) {
        String words = String.valueOf(refusal.getMessage()).toLowerCase(Locale.ROOT);
        boolean missing = words.contains("configuration version is missing");
        if (words.contains("still being processed")
                || (missing && workspace.vcsRepo().isPresent())) {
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

    // The request is never sent again: it may still be on its way, and nothing would stop the server acting on both.
    private Optional<UnitResult> recoverLostReply(Instant sentAt) {
        state.notBefore = poller.now().plus(LOOK_INTERVAL);
        Optional<Run> created = findByKey();
        if (created.isPresent()) {
            return attach(created.get());
        }
        if (poller.hasPassed(CREATION_GRACE, sentAt)) {
            throw poller.failure(
                    RunException.Reason.NO_RUN,
                    "The request for a run of workspace " + workspaceId + " got no answer, and no run has appeared in "
                            + GoDuration.format(CREATION_GRACE) + ". It is safe to ask again.");
        }
        return Optional.of(poller.running("The request for a run got no answer; looking for the run", LOOK_INTERVAL));
    }

    private Optional<Run> findByKey() {
        return RecentRuns.all(tfe, workspaceId).stream()
                .filter(run -> RunTag.of(run)
                        .filter(tag -> tag.key().equals(state.key))
                        .isPresent())
                .filter(this::isOurs)
                .findFirst();
    }

    // Anyone who may queue a plan can copy a tag, and must not get their run confirmed by doing so.
    private boolean isOurs(Run run) {
        if (userId == null) {
            userId = tfe.users().readCurrent().id();
        }
        return run.createdBy().id().equals(Optional.of(userId));
    }

    private Optional<UnitResult> attach(Run run) {
        checkpoint.watch.run = run.id();
        state.creationSentAt = null;
        state.notBefore = null;
        checkpoint.idleSince = null;
        if (request.template().source == null) {
            state.configuration = run.configurationVersion().id().orElse(null);
        }
        return Optional.empty();
    }

    private Optional<UnitResult> nothingToDestroy() {
        return Optional.of(poller.result(UnitStatus.UNCHANGED)
                .message("there is nothing to destroy")
                .build());
    }

    private RunTag tagFor(String key, String revision, String variables) {
        String digest = request.digest(key);
        boolean keyed = request.template().idempotencyKey != null;
        return new RunTag(key, keyed ? RunTag.KEYED + digest : RunTag.shortDigest(digest + variables + revision));
    }

    // A run that has only just been queued is not yet the workspace's current one, so only the list can tell.
    private boolean mayYetApply() {
        return RecentRuns.all(tfe, workspaceId).stream()
                .anyMatch(run -> !run.status().isFinal() && !run.planOnly());
    }

    private static boolean isBusy(Workspace workspace) {

        return workspace.locked()
                || RecentRuns.current(workspace)
                        .filter(run -> !run.status().isFinal())
                        .isPresent();
    }
}

package dev.waybill.tfe;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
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

/** Brings exactly one run for an order into being, over as many steps as that takes. */
final class RunLaunch {
    /** How long a run may take to show up after the reply to its creation was lost, and how often to look for it. */
    private static final Duration CREATION_GRACE = Duration.ofMinutes(1);

    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(10);

    /** How long a server may take to fetch or unpack a configuration. */
    private static final Duration CONFIGURATION_GRACE = Duration.ofMinutes(5);

    private final Pursuit pursuit;
    private final TfeClient tfe;
    private final Checkpoint checkpoint;
    private final RunOrder order;
    private final String workspaceId;
    private final RunBasis basis;
    private @Nullable String userId;

    /** The key under which this call, rather than an earlier step, has looked for an existing run. */
    private @Nullable String surveyedKey;

    RunLaunch(Pursuit pursuit, RunOrder order) {
        this.pursuit = pursuit;
        this.tfe = pursuit.tfe;
        this.checkpoint = pursuit.checkpoint;
        this.order = order;
        this.workspaceId = order.recipe().workspaceId();
        this.basis = new RunBasis(pursuit, order);
    }

    /** Returns the step's result, or nothing once the checkpoint names the run. */
    Optional<UnitResult> advance() {
        Instant notBefore = checkpoint.notBefore;
        if (notBefore != null && pursuit.now().isBefore(notBefore)) {
            return Optional.of(
                    pursuit.running("Waiting before the next try", Duration.between(pursuit.now(), notBefore)));
        }
        if (checkpoint.key == null) {
            String given = order.recipe().idempotencyKey();
            useKey(RunTag.shortDigest(
                    given == null
                            ? UUID.randomUUID().toString()
                            : checkpoint.attempt + ":" + order.purpose() + ":" + given));
        }
        if (checkpoint.creationSentAt != null) {
            return recoverLostReply(checkpoint.creationSentAt);
        }
        Workspace workspace = tfe.workspaces().read(workspaceId, WorkspaceInclude.CURRENT_RUN);
        if (!checkpoint.surveyed && attachToEarlierRun(workspace)) {
            return Optional.empty();
        }
        if (order.request().isDestroy() && StateOutputs.hasNoState(workspace) && !mayYetApply()) {
            return nothingToDestroy();
        }
        if (!basis.isReady()) {
            return awaitConfiguration("it has not unpacked the upload");
        }
        // A step that went on from this same checkpoint may have made the run, and died before it could say so.
        if (!Objects.equals(checkpoint.key, surveyedKey) && attachToEarlierRun(workspace)) {
            return Optional.empty();
        }
        return create(workspace);
    }

    private boolean attachToEarlierRun(Workspace workspace) {
        Optional<Run> earlier = order.recipe().idempotencyKey() == null
                ? takeOver(workspace)
                : findByKey().map(this::requireSameOrder);
        checkpoint.surveyed = true;
        surveyedKey = checkpoint.key;
        earlier.ifPresent(this::attach);
        return earlier.isPresent();
    }

    /** A run that was asked for something else must get neither this request's approval nor credit for its work. */
    private Run requireSameOrder(Run run) {
        if (!RunTag.of(run).equals(Optional.of(tagFor(requireNonNull(checkpoint.key), "", "")))) {
            throw pursuit.failure(
                    RunException.Reason.NO_RUN,
                    "The idempotency key already belongs to " + run.id()
                            + ", which has other inputs or options. Give this request a new key.");
        }
        return run;
    }

    /** Whether the run's plan is void. A caller's key asks for one run, come what may. */
    boolean isOutOfDate() {
        return order.recipe().idempotencyKey() == null && basis.hasChanged();
    }

    /** Finds an unfinished run of this same order, and discards those held for an order that this one replaces. */
    private Optional<Run> takeOver(Workspace workspace) {
        if (order.request().isPlanOnly() || !(isBusy(workspace) || order.savesPlan())) {
            return Optional.empty();
        }
        Optional<String> revision = basis.revision();
        Optional<String> latest =
                revision.isEmpty() ? workspace.currentConfigurationVersion().id() : Optional.empty();
        String variables = basis.variables();
        Run same = null;
        for (Run run : RecentRuns.all(tfe, workspaceId)) {
            RunTag tag = RunTag.of(run)
                    .filter(found -> !found.content().startsWith(RunTag.KEYED))
                    .orElse(null);
            if (tag == null || run.status().isFinal() || run.planOnly() || !isOurs(run)) {
                noteIfBlocking(workspace, run);
            } else if (same == null
                    && order.isConfirmedLike(run)
                    && tag.equals(tagFor(tag.key(), revision.orElse(""), variables))
                    && (latest.isEmpty()
                            || latest.equals(run.configurationVersion().id()))) {
                same = run;
            } else if (RunWatch.needsPerson(run)) {
                RunWatch.discard(tfe, run, RunWatch.SUPERSEDED);
            }
        }
        if (same != null) {
            checkpoint.configuration = revision.orElse(null);
            checkpoint.variables = variables;
        }
        return Optional.ofNullable(same);
    }

    private void noteIfBlocking(Workspace workspace, Run run) {
        if (RunWatch.needsPerson(run) && !run.savePlan()) {
            pursuit.report(
                    ProgressEvent.Kind.NEEDS_PERSON,
                    "The workspace's queue is held by a run that waits for a person at "
                            + pursuit.pageOf(workspace, run.id()));
        }
    }

    private Optional<UnitResult> create(Workspace workspace) {
        order.inputs().storeSensitive(pursuit, workspaceId);
        checkpoint.variables = basis.variables();
        RunTag tag = tagFor(
                requireNonNull(checkpoint.key), Objects.toString(checkpoint.configuration, ""), checkpoint.variables);
        Instant sentAt = pursuit.now();
        checkpoint.creationSentAt = sentAt;
        try {
            Run run = tfe.runs().create(workspaceId, order.runOptions(tag, checkpoint.upload));
            checkpoint.url = pursuit.pageOf(workspace, run.id());
            return attach(run);
        } catch (TfeException failure) {
            if (failure.mayHaveTakenEffect()) {
                return recoverLostReply(sentAt);
            }
            checkpoint.creationSentAt = null;
            return withoutConfiguration(workspace, failure);
        }
    }

    // The API has no error codes, so the refusals that only mean "not yet" are known by their words.
    private Optional<UnitResult> withoutConfiguration(Workspace workspace, TfeException refusal) {
        String words = String.valueOf(refusal.getMessage()).toLowerCase(Locale.ROOT);
        boolean missing = words.contains("configuration version is missing");
        if (words.contains("still being processed")
                || (missing && workspace.vcsRepo().isPresent())) {
            return awaitConfiguration("it says: " + refusal.getMessage());
        }
        if (!missing) {
            throw refusal;
        }
        if (order.request().isDestroy() && workspace.resourceCount().equals(Optional.of(0))) {
            return nothingToDestroy();
        }
        throw pursuit.failure(
                RunException.Reason.NO_RUN,
                "Workspace " + workspace.name()
                        + " has no configuration to run. Give the unit a source, or connect a repository. "
                        + refusal.getMessage());
    }

    private Optional<UnitResult> awaitConfiguration(String why) {
        if (checkpoint.idleSince == null) {
            checkpoint.idleSince = pursuit.now();
        } else if (pursuit.hasPassed(CONFIGURATION_GRACE, checkpoint.idleSince)) {
            throw pursuit.failure(
                    RunException.Reason.NO_RUN,
                    "Workspace " + workspaceId + " still has no configuration ready after "
                            + GoDuration.format(CONFIGURATION_GRACE) + ": " + why);
        }
        return Optional.of(pursuit.running("Waiting for the server to take in the configuration"));
    }

    // The request is never sent again: it may still be on its way, and nothing would stop the server acting on both.
    private Optional<UnitResult> recoverLostReply(Instant sentAt) {
        checkpoint.notBefore = pursuit.now().plus(LOOK_INTERVAL);
        Optional<Run> created = findByKey();
        if (created.isPresent()) {
            return attach(created.get());
        }
        if (pursuit.hasPassed(CREATION_GRACE, sentAt)) {
            throw pursuit.failure(
                    RunException.Reason.NO_RUN,
                    "The request for a run of workspace " + workspaceId + " got no answer, and no run has appeared in "
                            + GoDuration.format(CREATION_GRACE) + ". It is safe to ask again.");
        }
        return Optional.of(pursuit.running("The request for a run got no answer; looking for the run", LOOK_INTERVAL));
    }

    private Optional<Run> findByKey() {
        return RecentRuns.all(tfe, workspaceId).stream()
                .filter(run -> RunTag.of(run)
                        .filter(tag -> tag.key().equals(checkpoint.key))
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
        checkpoint.run = run.id();
        checkpoint.creationSentAt = null;
        checkpoint.notBefore = null;
        checkpoint.idleSince = null;
        if (order.recipe().source() == null) {
            checkpoint.configuration = run.configurationVersion().id().orElse(null);
        }
        return Optional.empty();
    }

    private Optional<UnitResult> nothingToDestroy() {
        return Optional.of(pursuit.result(UnitStatus.UNCHANGED)
                .message("there is nothing to destroy")
                .build());
    }

    private void useKey(String key) {
        checkpoint.key = key;
        checkpoint.request = order.digest(key);
    }

    private RunTag tagFor(String key, String revision, String variables) {
        boolean keyed = order.recipe().idempotencyKey() != null;
        return new RunTag(
                key,
                keyed
                        ? RunTag.KEYED + order.digest(key)
                        : RunTag.shortDigest(order.digest(key) + variables + revision));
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

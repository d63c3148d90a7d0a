package dev.waybill.tfe.internal.follow;

import dev.waybill.core.Value;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.internal.Polling;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.state.StateVersion;
import dev.waybill.tfe.state.StateVersionOutput;
import dev.waybill.tfe.state.StateVersionOutputs;
import dev.waybill.tfe.state.StateVersionStatus;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Reads the outputs of a state, with the values of sensitive ones. Until a server has processed a state it answers 503,
 * or, if it is older, that there are no outputs; so nothing is believed before then.
 */
public final class StateOutputs {
    private static final Duration PROCESSING_TIMEOUT = Duration.ofMinutes(2);

    /** How long a state without outputs is doubted, where the token may not see whether it has been processed. */
    private static final Duration PROCESSING_GRACE = Duration.ofMinutes(1);

    private static final int PAGE = 100;

    private StateOutputs() {}

    /** The workspace's current outputs. It waits for the server to process a fresh state. */
    public static Outputs current(TfeClient tfe, String workspaceId) {
        return new Polling(tfe.api(), PROCESSING_TIMEOUT)
                .until(
                        "the state of " + workspaceId + " to be processed",
                        () -> ofCurrent(tfe, readWorkspace(tfe, workspaceId)),
                        Optional::isPresent)
                .orElseThrow();
    }

    /** True only if the server says so: a relationship that it leaves out or hides must not pass for an empty state. */
    public static boolean hasNoState(Workspace workspace) {
        return workspace.currentStateVersion().isLoaded()
                && workspace.currentStateVersion().id().isEmpty()
                && workspace.resourceCount().orElse(0) == 0;
    }

    /** The outputs as a finished run left them, whatever has run since; empty while its state is being processed. */
    static Optional<Outputs> ofRun(TfeClient tfe, PolledRun polled) {
        Workspace workspace = readWorkspace(tfe, polled.run.workspace().id().orElseThrow());
        Optional<String> current = workspace.currentStateVersion().id();
        List<String> written =
                polled.apply().map(apply -> apply.stateVersions().ids()).orElse(List.of());
        if (current.isEmpty() || written.contains(current.get())) {
            return ofCurrent(tfe, workspace);
        }
        Optional<String> own = written.isEmpty() ? leftBy(tfe, polled.run, workspace) : Optional.of(last(tfe, written));
        if (own.equals(current)) {
            return ofCurrent(tfe, workspace);
        }
        if (own.isEmpty()) {
            return Optional.of(Outputs.empty());
        }
        return isProcessing(Included.ifAllowed(() -> tfe.stateVersions().read(own.get())))
                ? Optional.empty()
                : Optional.of(ofVersion(tfe, own.get()));
    }

    /** A long apply also saves states along the way. */
    private static String last(TfeClient tfe, List<String> versions) {
        return versions.size() == 1
                ? versions.get(0)
                : versions.stream()
                        .map(id -> tfe.stateVersions().read(id))
                        .max(Comparator.comparingLong(StateVersion::serial))
                        .orElseThrow()
                        .id();
    }

    /** The state after a run that names none of its own: the one it started from, or else the last before its end. */
    private static Optional<String> leftBy(TfeClient tfe, Run run, Workspace workspace) {
        Related<StateVersion> input = run.inputStateVersion();
        if (!run.status().equals(RunStatus.APPLIED) && input.id().isPresent()) {
            return input.id();
        }
        Instant end = PolledRun.lastMoved(run).orElse(Instant.MAX);
        // A run's times are given to the second, and a state's more finely.
        Predicate<StateVersion> later = state -> !state.run().id().equals(Optional.of(run.id()))
                && state.createdAt()
                        .filter(made -> made.getEpochSecond() > end.getEpochSecond())
                        .isPresent();
        if (currentVersion(tfe, workspace).filter(later).isEmpty()) {
            return workspace.currentStateVersion().id();
        }
        return tfe.stateVersions().list(workspace.organization().id().orElseThrow(), workspace.name()).stream()
                .filter(state ->
                        state.status().orElse(StateVersionStatus.FINALIZED).equals(StateVersionStatus.FINALIZED))
                .filter(later.negate())
                .findFirst()
                .map(StateVersion::id);
    }

    private static Optional<Outputs> ofCurrent(TfeClient tfe, Workspace workspace) {
        if (hasNoState(workspace)) {
            return Optional.of(Outputs.empty());
        }
        Optional<StateVersion> version = currentVersion(tfe, workspace);
        if (isProcessing(version)) {
            return Optional.empty();
        }
        Optional<Outputs> listed = version.flatMap(state -> Included.ifAllowed(() -> ofVersion(tfe, state.id())));
        return listed.isPresent() ? listed : withoutVersion(tfe, workspace, version.isPresent());
    }

    /** A token that may read outputs alone has only the workspace's route, which may move on to a later state. */
    private static Optional<Outputs> withoutVersion(TfeClient tfe, Workspace workspace, boolean processed) {
        Outputs outputs = Outputs.of(tfe.stateVersionOutputs().readCurrentWithSecrets(workspace.id()).values().stream()
                .map(StateOutputs::convert)
                .toList());
        Instant doubtedAfter = tfe.api().clock().instant().minus(PROCESSING_GRACE);
        boolean doubted = outputs.isEmpty()
                && !processed
                && workspace.latestChangeAt().filter(doubtedAfter::isBefore).isPresent();
        Optional<String> now =
                tfe.workspaces().read(workspace.id()).currentStateVersion().id();
        return doubted || !now.equals(workspace.currentStateVersion().id()) ? Optional.empty() : Optional.of(outputs);
    }

    private static Outputs ofVersion(TfeClient tfe, String versionId) {
        StateVersionOutputs outputs = tfe.stateVersionOutputs();
        return Outputs.of(outputs.list(versionId).pageSize(PAGE).stream()
                .map(output ->
                        output.sensitive() && output.secretValue().isEmpty() ? outputs.read(output.id()) : output)
                .map(StateOutputs::convert)
                .toList());
    }

    private static Workspace readWorkspace(TfeClient tfe, String workspaceId) {
        return tfe.workspaces().read(workspaceId, WorkspaceInclude.CURRENT_STATE_VERSION);
    }

    private static Optional<StateVersion> currentVersion(TfeClient tfe, Workspace workspace) {
        return Included.orRead(
                workspace.currentStateVersion(), id -> tfe.stateVersions().read(id));
    }

    /** A server that has no such flag processes a state at once. */
    private static boolean isProcessing(Optional<StateVersion> version) {
        return version.filter(state -> state.attributes().has("resources-processed") && !state.resourcesProcessed())
                .isPresent();
    }

    private static Output convert(StateVersionOutput stored) {
        Output output = stored.sensitive()
                ? Output.sensitive(
                        stored.name(), stored.attributes().find("value").orElse(Value.NULL))
                : Output.of(stored.name(), stored.value());
        return stored.detailedType().isNull() ? output : output.withType(stored.detailedType());
    }
}

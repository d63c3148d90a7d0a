package dev.waybill.tfe.internal.launch;

import dev.waybill.core.internal.Durations;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.ValidationException;
import dev.waybill.tfe.internal.checkpoint.LaunchState;
import dev.waybill.tfe.internal.failure.Outage;
import dev.waybill.tfe.internal.follow.Included;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableCategory;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.variables.Variables;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Lets one caller at a time, in any process, look at a workspace, write its variables and create a run. The turn is an
 * environment variable, since the server refuses a second of one name. The workspace's own lock cannot serve: runs hold
 * it for as long as they last, and it needs a right of its own.
 *
 * <p>The turn of a caller that died is taken from it after a while. That caller may only have stalled, so each checks
 * afterwards that it was alone.
 */
final class LaunchTurn {
    private static final String NAME = "WAYBILL_LAUNCH";
    private static final String DESCRIPTION = "Held by Waybill while it queues a run";

    /** Longer than one search for a run whose creation got no answer, through which the turn is kept. */
    private static final Duration LEASE = Duration.ofMinutes(2);

    private final RunPoller poller;
    private final Variables variables;
    private final LaunchState state;
    private final RunRequest request;
    private final String workspaceId;

    LaunchTurn(RunPoller poller, RunRequest request) {
        this.poller = poller;
        this.variables = poller.tfe.variables();
        this.state = poller.checkpoint.launch;
        this.request = request;
        this.workspaceId = request.template().workspaceId;
    }

    static boolean isTurn(Variable variable) {
        return variable.key().equals(NAME) && variable.category().equals(VariableCategory.ENV);
    }

    /** A key can do without a turn, at the price of a second run that is discarded. */
    boolean isNeeded(Workspace workspace) {
        return request.storesSecrets()
                || (request.template().keyIsShared
                        && !request.unitRequest().isPlanOnly()
                        && workspace.permissions().canUpdateVariable());
    }

    /** Returns false while it is another caller's turn. On a server that refuses the variable there are no turns. */
    boolean take() {
        if (!clear(turn -> true)) {
            return false;
        }
        state.turn = state.key + " " + UUID.randomUUID();
        VariableOptions turn = VariableOptions.env(NAME)
                .value(state.turn + " " + poller.now())
                .description(DESCRIPTION)
                .build();
        try {
            variables.create(workspaceId, turn);
        } catch (ResponseException refusal) {
            if (Outage.explains(refusal)) {
                throw refusal;
            }
            state.turn = null;
            return !(refusal instanceof ValidationException || refusal instanceof ConflictException);
        }
        return isHeld();
    }

    /** Whether this caller has the turn, and nobody else thinks so. */
    boolean isHeld() {
        List<Variable> turns = state.turn == null ? List.of() : read();
        return turns.size() == 1 && isOwn(turns.get(0));
    }

    /** Gives back the turn that the checkpoint names, if any. */
    void release() {
        if (state.turn != null) {
            read().stream().filter(this::isOwn).forEach(this::delete);
            state.turn = null;
        }
    }

    /** The same after a failure, which matters more. What is left is released by the next step, or expires. */
    void releaseAfter(RuntimeException failure) {
        try {
            release();
        } catch (TfeException further) {
            failure.addSuppressed(further);
        }
    }

    /** Whether the caller that created the run under the checkpoint's key no longer has a turn. */
    boolean clearCreators() {
        return !(request.storesSecrets() || request.template().keyIsShared)
                || clear(turn -> turn.value().orElse("").startsWith(state.key + " "));
    }

    /** Removes those of these turns that have expired, and returns whether that was all of them. */
    private boolean clear(Predicate<Variable> which) {
        List<Variable> turns = read().stream().filter(which).toList();
        List<Variable> expired = turns.stream().filter(this::hasExpired).toList();
        expired.forEach(this::delete);
        return expired.size() == turns.size();
    }

    private boolean hasExpired(Variable turn) {
        String value = turn.value().orElse("");
        try {
            // Either way, so that a holder whose clock ran ahead cannot keep the turn for good.
            Instant taken = Instant.parse(value.substring(value.lastIndexOf(' ') + 1));
            return !Durations.areWithin(LEASE, taken, poller.now());
        } catch (DateTimeParseException foreign) {
            throw poller.failure(
                    RunException.Reason.NO_RUN,
                    "Workspace " + workspaceId + " has an environment variable " + NAME
                            + " that Waybill did not make, and needs that name. Delete the variable.");
        }
    }

    private boolean isOwn(Variable turn) {
        return turn.value().orElse("").startsWith(state.turn + " ");
    }

    private List<Variable> read() {
        return Included.ifAllowed(() -> variables.list(workspaceId).stream()
                        .filter(LaunchTurn::isTurn)
                        .toList())
                .orElse(List.of());
    }

    /** By its id, so that a turn which has since passed to another caller is left alone. */
    private void delete(Variable turn) {
        try {
            variables.delete(workspaceId, turn.id());
        } catch (NotFoundException gone) {
            // Another caller found it expired first.
        }
    }
}

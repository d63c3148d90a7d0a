package dev.waybill.tfe.internal.launch;

import static java.util.Objects.requireNonNull;

import dev.waybill.terraform.UnitResult;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.ForbiddenException;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.checkpoint.LaunchState;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.runs.Runs;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes sure that a run which has just been created or found is the one that was asked for, and the only one. A run that
 * is not is stopped before anything is confirmed.
 */
final class LaunchCheck {
    private static final String WITHDRAWN =
            "Withdrawn by Waybill: it repeats another run, or is not what was asked for";

    private final RunPoller poller;
    private final Checkpoint checkpoint;
    private final LaunchState state;
    private final RunRequest request;
    private final LaunchTurn turn;
    private final StoredSecrets secrets;
    private final EarlierRuns earlier;

    LaunchCheck(RunPoller poller, RunRequest request, LaunchTurn turn, StoredSecrets secrets, EarlierRuns earlier) {
        this.poller = poller;
        this.checkpoint = poller.checkpoint;
        this.state = checkpoint.launch;
        this.request = request;
        this.turn = turn;
        this.secrets = secrets;
        this.earlier = earlier;
    }

    boolean isDue() {
        return state.created || state.found || state.turn != null || state.unwanted != null || state.failure != null;
    }

    /** Compares the server's account of the run with the request. */
    void compare(Run run) {
        request.ignoredBy(run)
                .or(() -> Optional.of("auto-apply").filter(name -> state.created && request.bypassesApproval(run)))
                .or(() -> Optional.of("variables").filter(name -> state.created && request.lostInputs(run)))
                .ifPresent(attribute -> {
                    reject(run.id());
                    state.failure = "The server made " + run.id() + " with another " + attribute
                            + " than was asked for, so the run was stopped unless it had ended."
                            + " The server may be too old for that option.";
                });
    }

    /** Follows the oldest of the runs under one key, and rejects the rest. */
    void keepOldest(List<Run> twins) {
        twins.stream().skip(1).filter(twin -> !twin.status().isFinal()).forEach(twin -> reject(twin.id()));
        twins.stream()
                .findFirst()
                .filter(oldest -> !oldest.id().equals(checkpoint.watch.run))
                .ifPresent(oldest -> {
                    checkpoint.watch.run = oldest.id();
                    checkpoint.watch.url = null;
                });
    }

    /** Returns the step's result, or nothing once the run may be followed or has been marked as superseded. */
    Optional<UnitResult> advance() {
        if (state.created) {
            checkForRace();
            state.created = false;
        }
        turn.release();
        for (String id : unwanted()) {
            if (!withdraw(id)) {
                return Optional.of(poller.running(id + " must not apply, and cannot be stopped yet"));
            }
            List<String> left =
                    unwanted().stream().filter(other -> !other.equals(id)).toList();
            state.unwanted = left.isEmpty() ? null : String.join(" ", left);
        }
        if (state.failure != null) {
            throw poller.failure(RunException.Reason.FAILED, state.failure);
        }
        if (state.found && !turn.clearCreators()) {
            return Optional.of(poller.running("Waiting for the caller that queued " + checkpoint.watch.run));
        }
        state.found = false;
        return Optional.empty();
    }

    // A run takes the workspace's variables as it is created, so those that are there before and after are the run's.
    private void checkForRace() {
        if (!secrets.areInPlace()) {
            reject(requireNonNull(checkpoint.watch.run));
            state.superseded = true;
        } else if (state.resends > 0 || (request.isKeyed() && !turn.isHeld())) {
            keepOldest(earlier.withKey(earlier.list()));
        }
    }

    private void reject(String runId) {
        state.unwanted =
                Stream.concat(unwanted().stream(), Stream.of(runId)).distinct().collect(Collectors.joining(" "));
    }

    private List<String> unwanted() {
        return state.unwanted == null ? List.of() : List.of(state.unwanted.split(" "));
    }

    /** Returns whether no more can be done. An apply under way is left to end, as stopping it can do more harm. */
    private boolean withdraw(String runId) {
        Runs runs = poller.tfe.runs();
        Run run = runs.read(runId);
        if (run.status().isFinal() || run.planOnly()) {
            return true;
        }
        try {
            if (run.actions().isDiscardable()) {
                runs.discard(runId, WITHDRAWN);
            } else if (run.actions().isCancelable() && !run.status().equals(RunStatus.APPLYING)) {
                runs.cancel(runId, WITHDRAWN);
            } else {
                return false;
            }
            return true;
        } catch (ConflictException movedOn) {
            return false;
        } catch (NotFoundException | ForbiddenException mayNot) {
            // A token that may not stop a run may not apply one either.
            return true;
        }
    }
}

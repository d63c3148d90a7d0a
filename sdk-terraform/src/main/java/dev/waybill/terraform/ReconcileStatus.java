package dev.waybill.terraform;

import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One unit of a {@link Reconciler} at one moment. Immutable; {@code toString} is for people, free of secrets. */
public final class ReconcileStatus {
    private final String unit;
    private final ReconcilePhase phase;
    private final String message;
    private final @Nullable UnitResult result;
    private final @Nullable Outputs outputs;
    private final @Nullable String revision;
    private final int failures;
    private final boolean deleting;
    private final @Nullable Instant lastAttempt;
    private final @Nullable Instant nextAttempt;
    private final @Nullable Instant lastDrift;
    private final @Nullable String watchProblem;

    ReconcileStatus(ReconcileEntry entry, ReconcilePhase phase, String message) {
        this.unit = entry.name;
        this.phase = phase;
        this.message = message;
        this.result = entry.result;
        this.outputs = entry.outputs;
        this.revision = entry.readyRevision;
        this.failures = entry.failures;
        this.deleting = entry.deleting && !entry.isDeleted();
        this.lastAttempt = entry.lastAttempt;
        this.nextAttempt = phase.equals(entry.outcome) && !entry.woken ? entry.dueAt : null;
        this.lastDrift = entry.lastDrift;
        this.watchProblem = entry.watchProblem;
    }

    /** The unit's name in the graph. */
    public String unit() {
        return unit;
    }

    /** Where the unit stands. */
    public ReconcilePhase phase() {
        return phase;
    }

    /** What the unit last did, or why it waits or runs. It may be empty. */
    public String message() {
        return message;
    }

    /** The last attempt's result, with its plan, diagnostics or failure; empty before the first has ended. */
    public Optional<UnitResult> result() {
        return Optional.ofNullable(result);
    }

    /** The id to give to {@link Reconciler#approve}; empty unless the last attempt left a plan held. */
    public Optional<String> pendingPlanId() {
        return result().filter(held -> held.status().equals(UnitStatus.AWAITING_APPROVAL))
                .flatMap(UnitResult::plan)
                .map(Plan::id);
    }

    /** The outputs last handed to the sink, which outlive failures and held plans; empty until known and once deleted. */
    public Optional<Outputs> outputs() {
        return Optional.ofNullable(outputs);
    }

    /** The revision at which the unit was last ready, where its engine knows one. */
    public Optional<String> revision() {
        return Optional.ofNullable(revision);
    }

    /** How many attempts in a row have failed since the unit was last woken. */
    public int failures() {
        return failures;
    }

    /** Whether deletion has been asked for and has not ended. */
    public boolean isDeleting() {
        return deleting;
    }

    /** When the last attempt ended. */
    public Optional<Instant> lastAttempt() {
        return Optional.ofNullable(lastAttempt);
    }

    /** When the interval or the retry delay runs out; empty if no timer is set, or the unit's turn has come. */
    public Optional<Instant> nextAttempt() {
        return Optional.ofNullable(nextAttempt);
    }

    /** When a ready unit, run only because its interval had passed, last had changes to make. */
    public Optional<Instant> lastDrift() {
        return Optional.ofNullable(lastDrift);
    }

    /** Why the watched source could not tell its revision when last asked; new revisions go unnoticed meanwhile. */
    public Optional<String> watchProblem() {
        return Optional.ofNullable(watchProblem);
    }

    @Override
    public String toString() {
        return unit + ": " + (deleting ? "deleting, " : "") + phase
                + (message.isEmpty() ? "" : ": " + message)
                + (watchProblem == null ? "" : " [cannot watch the source: " + watchProblem + "]");
    }

    /** Asked of every unit whenever any changes, so it builds no text. */
    boolean isNewsAfter(@Nullable ReconcileStatus earlier) {
        return earlier == null
                || deleting != earlier.deleting
                || !phase.equals(earlier.phase)
                || !message.equals(earlier.message)
                || !Objects.equals(watchProblem, earlier.watchProblem)
                || !Objects.equals(result, earlier.result);
    }
}

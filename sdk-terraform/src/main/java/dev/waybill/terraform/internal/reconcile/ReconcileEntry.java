package dev.waybill.terraform.internal.reconcile;

import dev.waybill.core.Source;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ReconcilePhase;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the reconcile loop remembers about one unit. Guarded by the reconciler's lock, apart from {@link #outputs}.
 *
 * <p>A unit's turn comes in two ways. It is <em>woken</em> when something it rests on has changed, and stays so until an
 * attempt begins, so no change is missed and several make one attempt. Or its timer, {@link #dueAt}, runs out.
 */
public final class ReconcileEntry {
    final String name;
    ReconcilePolicy policy;
    Optional<Source> watched;
    Duration watchInterval;
    private boolean suspendedByHand;
    boolean deleting;

    /** Whether the last run destroyed the resources, or failed to. */
    private boolean triedToDestroy;

    @Nullable
    String approvedPlanId;

    boolean woken;
    Instant wokenAt;
    String reason = "";

    @Nullable
    Instant dueAt;

    boolean runningWoken;

    Instant watchAt;

    @Nullable
    String seenRevision;

    @Nullable
    String watchProblem;

    ReconcilePhase outcome = ReconcilePhase.PENDING;
    String outcomeMessage = "";

    private @Nullable UnitResult result;

    private @Nullable String readyRevision;

    int failures;

    private @Nullable Instant lastAttempt;

    private @Nullable Instant lastDrift;

    @Nullable
    Snapshot reported;

    /** Written by {@link OutputPublisher}, only after the sink has taken them. */
    volatile @Nullable Outputs outputs;

    ReconcileEntry(String name, UnitPolicy first, Instant now) {
        this.name = name;
        wokenAt = now;
        wake("first attempt", now);
        adopt(first, now);
    }

    public void wake(String why, Instant now) {
        if (!woken) {
            woken = true;
            wokenAt = now;
            reason = why;
        }
        failures = 0;
    }

    public void adopt(UnitPolicy changed, Instant now) {
        policy = changed.policy();
        watched = changed.watched();
        watchInterval = changed.watchInterval();
        watchAt = now.plus(watchInterval);
        watchProblem = null;
        wake("changed policy", now);
    }

    public void approve(String planId, Instant now) {
        approvedPlanId = planId;
        wake("approved " + planId, now);
    }

    public void suspend() {
        suspendedByHand = true;
    }

    public void resume(Instant now) {
        suspendedByHand = false;
        wake("resumed", now);
    }

    public void delete(Instant now) {
        if (!deleting) {
            deleting = true;
            approvedPlanId = null;
            wake("deletion", now);
        }
    }

    Snapshot snapshot(ReconcilePhase phase, String message) {
        return new Snapshot(
                name,
                phase,
                message,
                Optional.ofNullable(result),
                Optional.ofNullable(outputs),
                Optional.ofNullable(readyRevision),
                failures,
                deleting && !isDeleted(),
                Optional.ofNullable(lastAttempt),
                Optional.ofNullable(phase.equals(outcome) && !woken ? dueAt : null),
                Optional.ofNullable(lastDrift),
                Optional.ofNullable(watchProblem));
    }

    boolean isSuspended() {
        return suspendedByHand || policy.isSuspended();
    }

    boolean isDeleted() {
        return outcome.equals(ReconcilePhase.DELETED);
    }

    /** Whether it was deleted with its resources meant to live on, as opposed to a destroy that was given up. */
    boolean hasKeptResources() {
        return isDeleted() && !triedToDestroy;
    }

    /** Whether the last attempt got as far as the sink. */
    boolean hasPublished() {
        return outcome.equals(ReconcilePhase.READY) || outcome.equals(ReconcilePhase.PLANNED);
    }

    boolean isActive() {
        return !isSuspended() && !isDeleted();
    }

    /** Whether the unit is being taken down, and so goes after its dependants. */
    boolean isLeaving() {
        return deleting || policy.request().isDestroy();
    }

    boolean isDue(Instant now) {
        return isActive() && (woken || (dueAt != null && !dueAt.isAfter(now)));
    }

    /** When the unit's turn came. */
    Instant dueSince() {
        return woken || dueAt == null ? wokenAt : dueAt;
    }

    /** Makes the request honour {@link #approve}, which settles a hold and never overrules a rejection. */
    UnitRequest personalise(UnitRequest request) {
        UnitRequest resumed = result == null ? request : request.resuming(result);
        String planId = approvedPlanId;
        if (planId == null) {
            return resumed;
        }
        return resumed.withApproval(plan -> {
            Decision decision = request.approval().decide(plan);
            return !decision.isRejected() && plan.id().equals(planId) ? Decision.approve() : decision;
        });
    }

    void record(ReconcileAttempt attempt, UnitResult ended, Instant now) {
        boolean routine = !runningWoken && outcome.equals(ReconcilePhase.READY);
        if (routine && ended.plan().filter(Plan::hasChanges).isPresent()) {
            lastDrift = now;
        }
        runningWoken = false;
        result = ended;
        lastAttempt = now;
        boolean failed = ended.status().equals(UnitStatus.FAILED);
        UnitRequest request = attempt.request();
        if (request != null) {
            triedToDestroy = request.isDestroy() && (ended.succeeded() || (failed && !request.isPlanOnly()));
        }
        if (failed) {
            recordFailure(attempt, ended, now);
            return;
        }
        failures = 0;
        // An approval serves once, or drift that came back would be repaired on the strength of an old review.
        if (approvedPlanId != null && approvedPlanId.equals(attempt.approvedPlanId())) {
            approvedPlanId = null;
        }
        if (attempt.deletion() && ended.succeeded()) {
            outcome = ReconcilePhase.DELETED;
            outcomeMessage = attempt.request() == null ? "resources retained" : "resources destroyed";
            dueAt = null;
            return;
        }
        outcome = ended.succeeded()
                ? ReconcilePhase.READY
                : ReconcilePhase.of(ended.status().value());
        outcomeMessage = describe(ended);
        if (ended.succeeded()) {
            readyRevision = ended.revision().orElse(null);
        }
        dueAt = Stream.concat(policy.interval().stream(), ended.retryAfter().stream())
                .min(Comparator.naturalOrder())
                .map(delay -> now.plus(delay.isZero() || delay.isNegative() ? Duration.ofSeconds(1) : delay))
                .orElse(null);
    }

    private void recordFailure(ReconcileAttempt attempt, UnitResult ended, Instant now) {
        failures++;
        Optional<Duration> delay = policy.retryDelay(failures);
        dueAt = delay.map(now::plus).orElse(null);
        outcome = delay.isPresent() ? ReconcilePhase.FAILED : ReconcilePhase.STALLED;
        outcomeMessage = ended.message();
        if (attempt.deletion() && attempt.request() != null) {
            outcomeMessage += "\nTo end the deletion and keep the resources, update the policy with retainOnDeletion()."
                    + " The deletion of its dependencies then goes ahead.";
        }
    }

    private static String describe(UnitResult ended) {
        String plan = ended.plan().map(Plan::toString).orElse("");
        String done = ended.status().equals(UnitStatus.UNCHANGED)
                ? "no changes"
                : ended.status().equals(UnitStatus.APPLIED) ? "applied " + plan : plan;
        return Stream.of(done.strip(), ended.message())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
    }
}

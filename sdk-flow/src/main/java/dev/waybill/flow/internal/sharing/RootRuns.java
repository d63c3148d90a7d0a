package dev.waybill.flow.internal.sharing;

import dev.waybill.flow.internal.engine.Engine;
import dev.waybill.flow.internal.engine.Failure;
import dev.waybill.flow.internal.engine.Outages;
import dev.waybill.flow.internal.engine.Pace;
import dev.waybill.flow.internal.engine.Root;
import dev.waybill.flow.internal.engine.RootJob;
import dev.waybill.flow.internal.files.Footprint;
import dev.waybill.flow.internal.plans.Approved;
import dev.waybill.flow.internal.plans.OwnChanges;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The requests that wait for a run of one shared root. A round follows one run for all who were waiting when it began,
 * by way of the latest of their commits. Thread-safe.
 */
public final class RootRuns {
    private final class Member {
        Set<String> approved = Set.of();
        List<String> commits = List.of();
        boolean rerun;
        Instant joined = Instant.EPOCH;
        Instant asked = pace.now();

        @Nullable
        Round round;

        boolean isNew() {
            return round == null && !commits.isEmpty();
        }
    }

    private static final class Round {
        final Set<String> commits = new HashSet<>();
        boolean rerun;

        @Nullable
        String latest;

        UnitResult result = UnitResult.builder(UnitStatus.RUNNING).build();

        /** Whether the flow's approval held the last plan that it judged. Only then will it hear when the hold ends. */
        boolean heldHere;

        /** A hold that the runner could not resume, from when it plans again until that plan is judged. */
        @Nullable
        UnitResult standingHold;

        @Nullable
        Failure failure;

        /** The earlier failure that a run of this round was discarded for. */
        @Nullable
        Failure repeated;

        @Nullable
        String error;

        boolean isUnderWay() {
            return error == null && (result.status().equals(UnitStatus.RUNNING) || isHeld());
        }

        boolean isHeld() {
            return result.status().equals(UnitStatus.AWAITING_APPROVAL);
        }
    }

    private final Engine engine;
    private final Pace pace;
    private final Root root;
    private final Gathering gathering;
    private final Approval approval;

    // The monitor guards the state, and is never held during a call. The lock is held by the step that makes the calls.
    private final ReentrantLock driver = new ReentrantLock();
    private final Map<String, Member> members = new HashMap<>();
    /** The requests whose own apply failed, until they ask again or a run succeeds. */
    private final Map<Footprint, Failure> failed = new HashMap<>();

    private @Nullable Round round;
    private Instant dueAt = Instant.EPOCH;

    /** Whether more has been approved since a plan was last judged. */
    private boolean newlyApproved;

    /** Whether a wake has come since the latest look at the run began, which may have been too early to see why. */
    private boolean woken;

    RootRuns(Engine engine, Root root, Gathering gathering, boolean approving) {
        this.engine = engine;
        this.pace = engine.pace();
        this.root = root;
        this.gathering = gathering;
        this.approval = approving ? this::decide : Approval.automatic();
    }

    /** Lets a run with these changes be confirmed. Call it before the commit, whose run another request may meet first. */
    public synchronized void approve(String ticket, Set<String> changes) {
        Member member = members.computeIfAbsent(ticket, absent -> new Member());
        if (!member.approved.equals(changes)) {
            member.approved = Set.copyOf(changes);
            newlyApproved = true;
            endStandingHold();
            if (round != null && round.isHeld()) {
                round.result = lookAgain(round.result);
                wake();
            }
        }
    }

    public synchronized void leave(String ticket) {
        members.remove(ticket);
    }

    synchronized void wake() {
        woken = true;
        dueAt = Instant.EPOCH;
    }

    /** Does what is due in this root, unless another step is doing so, and says where the request stands. */
    public Verdict ask(String ticket, List<String> commits, boolean rerun, Footprint footprint) {
        Member member = join(ticket, commits, rerun, footprint);
        if (driver.tryLock()) {
            try {
                due(member).ifPresent(this::advance);
            } finally {
                driver.unlock();
            }
        }
        return verdictFor(member, footprint);
    }

    /** The hold that is being planned again. To report it keeps the status steady, and its plan open to approval. */
    public synchronized Optional<Verdict> standingHold(Footprint footprint) {
        return Optional.ofNullable(round)
                .filter(Round::isUnderWay)
                .map(current -> current.standingHold)
                .map(held -> verdictOf(held, footprint));
    }

    private synchronized Member join(String ticket, List<String> commits, boolean rerun, Footprint footprint) {
        Member member = members.computeIfAbsent(ticket, absent -> new Member());
        member.asked = pace.now();
        if (!member.commits.equals(commits) || member.rerun != rerun) {
            member.commits = commits;
            member.rerun = rerun;
            member.joined = gathering.arrive();
            member.round = null;
            failed.keySet().removeIf(earlier -> !Collections.disjoint(earlier.addresses(), footprint.addresses()));
        }
        return member;
    }

    private synchronized Optional<Round> due(Member asking) {
        if (asking.round != null && !asking.round.isUnderWay() && asking.round.failure == null) {
            return Optional.empty();
        }
        if (round == null || !round.isUnderWay()) {
            members.values().removeIf(member -> pace.hasPassed(pace.lease(), member.asked));
            if (gathering.isOver(members.values().stream()
                    .filter(Member::isNew)
                    .map(member -> member.joined)
                    .toList())) {
                return Optional.of(begin());
            }
        }
        return Optional.ofNullable(round)
                .filter(current -> (current.isUnderWay() || current == asking.round)
                        && !pace.now().isBefore(dueAt));
    }

    /** Those that a failure holds up take part again, since a later commit may be the cure. */
    private Round begin() {
        Round next = new Round();
        for (Member member : members.values()) {
            if (member.isNew() || (member.round != null && member.round.failure != null)) {
                next.commits.addAll(member.commits);
                next.rerun |= member.isNew() && member.rerun;
                member.round = next;
            }
        }
        round = next;
        wake();
        return next;
    }

    private void advance(Round current) {
        UnitResult before;
        synchronized (this) {
            before = current.result;
            woken = false;
            if (current.isHeld() && current.heldHere && before.checkpoint().isEmpty()) {
                current.standingHold = before;
            }
        }
        try {
            if (current.latest == null) {
                current.latest = root.latest(current.commits);
            }
            RootJob job = engine.job(
                    root, UnitRequest.apply(approval), before.checkpoint().orElse(null));
            job.commit = current.latest;
            job.rerun = current.rerun;
            UnitResult result = engine.step(job);
            if (job.metOutage) {
                endStandingHold();
            }
            boolean fails = result.status().equals(UnitStatus.FAILED);
            boolean unchanged = fails
                    && current.failure != null
                    && result.checkpoint().isPresent()
                    && result.checkpoint().equals(before.checkpoint());
            record(
                    current,
                    unchanged ? before : result,
                    unchanged ? current.failure : fails ? engine.failureOf(job, result) : null);
        } catch (RuntimeException failure) {
            if (Outages.isOutage(failure)) {
                throw failure;
            }
            synchronized (this) {
                current.error = Outages.describe(failure);
                current.failure = null;
            }
        }
    }

    private synchronized void record(Round current, UnitResult result, @Nullable Failure failure) {
        current.result = result;
        if (!result.status().equals(UnitStatus.RUNNING)) {
            current.standingHold = null;
        }
        if (result.status().equals(UnitStatus.REJECTED) && current.repeated != null) {
            // Whatever mends the root here begins a new round, so only another process is looked out for, and seldom.
            current.failure = current.repeated;
            current.result = startAgain(result);
            lookAfter(pace.slow().multipliedBy(30));
            return;
        }
        if (result.succeeded()) {
            failed.clear();
        }
        current.failure = failure;
        if (current.isHeld() && newlyApproved) {
            newlyApproved = false;
            current.result = lookAgain(result);
            wake();
        }
        lookAfter(
                failure != null || current.isHeld()
                        ? pace.slow()
                        : result.retryAfter().orElse(pace.poll()));
    }

    private synchronized void lookAfter(Duration pause) {
        dueAt = woken ? Instant.EPOCH : pace.now().plus(pause);
    }

    private synchronized void endStandingHold() {
        if (round != null) {
            round.standingHold = null;
        }
    }

    private synchronized Verdict verdictFor(Member member, Footprint footprint) {
        Round its = member.round != null ? member.round : round != null && round.isUnderWay() ? round : null;
        if (its == null) {
            return Verdict.of(Verdict.Kind.WAITING, "", Optional.empty()).after(pace.brief());
        }
        Optional<URI> url = its.result.url();
        if (its.error != null) {
            return Verdict.of(Verdict.Kind.ERROR, its.error, url);
        }
        if (its.failure != null) {
            if (!its.failure.names(footprint)) {
                return Verdict.blocked(its.failure, url)
                        .after(Collections.min(List.of(pace.until(dueAt), pace.slow())));
            }
            failed.put(footprint, its.failure);
            return Verdict.atFault(its.failure.wordsFor(footprint), url);
        }
        return verdictOf(its.result, footprint);
    }

    private synchronized Verdict verdictOf(UnitResult result, Footprint footprint) {
        return Verdict.ofRun(result, whole -> OwnChanges.within(whole, footprint))
                .after(pace.until(dueAt));
    }

    /** Nobody has approved another try at a failed change. A run that was held for it would keep its cure waiting too. */
    private synchronized Decision decide(Plan plan) {
        newlyApproved = false;
        Set<String> approved = members.values().stream()
                .flatMap(member -> member.approved.stream())
                .collect(Collectors.toSet());
        for (Map.Entry<Footprint, Failure> request : failed.entrySet()) {
            if (round != null && Approved.buildsUnapproved(approved, OwnChanges.within(plan, request.getKey()))) {
                round.repeated = request.getValue();
                return Decision.reject("it would repeat a change that has failed");
            }
        }
        Decision decision = Approved.only(approved).decide(plan);
        if (round != null) {
            round.heldHere = !decision.isApproved();
        }
        if (decision.isApproved()) {
            endStandingHold();
        }
        return decision;
    }

    /** With no checkpoint, the runner looks for a later run than the one that was discarded. */
    private static UnitResult startAgain(UnitResult discarded) {
        UnitResult.Builder result = UnitResult.builder(UnitStatus.FAILED);
        discarded.url().ifPresent(result::url);
        return result.build();
    }

    /** A hold that was decided before the latest approval is not worth reporting. */
    private static UnitResult lookAgain(UnitResult held) {
        UnitResult.Builder running = UnitResult.builder(UnitStatus.RUNNING);
        held.checkpoint().ifPresent(running::checkpoint);
        held.url().ifPresent(running::url);
        return running.build();
    }
}

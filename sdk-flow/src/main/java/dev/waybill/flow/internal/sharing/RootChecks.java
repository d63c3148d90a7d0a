package dev.waybill.flow.internal.sharing;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Masker;
import dev.waybill.flow.internal.engine.Engine;
import dev.waybill.flow.internal.engine.Failure;
import dev.waybill.flow.internal.engine.Outages;
import dev.waybill.flow.internal.engine.Pace;
import dev.waybill.flow.internal.engine.Root;
import dev.waybill.flow.internal.engine.RootJob;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The changes that wait for a plan of one root. One plan is under way at a time. Thread-safe. */
public final class RootChecks {
    private final class Entry {
        final Change change;
        volatile Instant asked = pace.now();

        /** Null unless it waits to be taken into a plan. */
        volatile @Nullable Instant queued = gathering.arrive();

        volatile @Nullable Verdict verdict;

        Entry(Change change) {
            this.change = change;
        }

        boolean is(Verdict.Kind kind) {
            Verdict latest = verdict;
            return latest != null && latest.kind() == kind;
        }
    }

    private final Engine engine;
    private final Pace pace;
    private final Root root;
    private final Gathering gathering;
    private final boolean shared;
    private final Map<String, Entry> entries = new ConcurrentHashMap<>();

    private volatile Verdict waiting = Verdict.of(Verdict.Kind.WAITING, "", Optional.empty());
    private volatile Instant dueAt = Instant.EPOCH;

    // The rest belongs to whichever step holds the lock.
    private final ReentrantLock driver = new ReentrantLock();
    private final Triage triage;
    private final IdentityHashMap<Change, Entry> taken = new IdentityHashMap<>();
    private @Nullable Attempt attempt;
    private Optional<String> brokenAt = Optional.empty();
    private Instant brokenSince = Instant.EPOCH;
    private Instant brokenSeen = Instant.EPOCH;

    private record Attempt(
            Triage.Trial trial, TrialTree tree, @Nullable String checkpoint) {}

    RootChecks(Engine engine, Root root, Gathering gathering) {
        this.engine = engine;
        this.pace = engine.pace();
        this.root = root;
        this.gathering = gathering;
        this.shared = !engine.runner().hasRootPerRequest();
        this.triage = new Triage(shared, this::decide);
    }

    public boolean knows(String ticket) {
        return entries.containsKey(ticket);
    }

    public void enter(String ticket, Change change) {
        entries.computeIfAbsent(ticket, absent -> new Entry(change));
    }

    /** Call it once the change is committed or given up. Until then, later plans include it if it passed. */
    public void leave(String ticket) {
        entries.remove(ticket);
    }

    /** Does what is due in this root, unless another step is doing so, and says where the change stands. */
    public Verdict ask(String ticket) {
        Entry entry = entries.get(ticket);
        if (entry == null) {
            return waiting;
        }
        entry.asked = pace.now();
        if ((entry.verdict == null || entry.is(Verdict.Kind.BLOCKED))
                && !pace.now().isBefore(dueAt)
                && driver.tryLock()) {
            try {
                advance();
            } finally {
                driver.unlock();
            }
        }
        Verdict verdict = entry.verdict;
        return verdict == null ? waiting.after(pace.until(dueAt)) : verdict.after(pace.slow());
    }

    private void advance() {
        Attempt current = attempt != null ? attempt : begin();
        attempt = current;
        if (current == null) {
            return;
        }
        try {
            RootJob job = jobOf(current);
            UnitResult result = engine.step(job);
            if (result.status().equals(UnitStatus.RUNNING) || result.status().equals(UnitStatus.AWAITING_APPROVAL)) {
                attempt = new Attempt(
                        current.trial(), current.tree(), result.checkpoint().orElse(null));
                waiting = Verdict.of(Verdict.Kind.WAITING, result.message(), result.url());
                dueAt = pace.now().plus(result.retryAfter().orElse(pace.poll()));
                return;
            }
            conclude(current, job, result);
        } catch (RuntimeException failure) {
            if (Outages.isOutage(failure)) {
                throw failure;
            }
            couldNotPlan(current.trial(), failure);
        }
        attempt = null;
        waiting = Verdict.of(Verdict.Kind.WAITING, "", Optional.empty());
    }

    /** Files that cannot be had may be what only one change reads, until the root fails so without it too. */
    private void couldNotPlan(Triage.Trial trial, RuntimeException failure) {
        String cause = Outages.describe(failure);
        if (shared && failure instanceof InvalidInputException && trial.failure() == null) {
            triage.failed(trial, new Failure(List.of(), cause, Masker.NONE), Optional.empty());
        } else {
            trial.subjects().forEach(change -> decide(change, Verdict.of(Verdict.Kind.ERROR, cause, Optional.empty())));
        }
    }

    private @Nullable Attempt begin() {
        Optional<Triage.Trial> next = triage.next().or(() -> {
            takeWaiting();
            return triage.next();
        });
        if (next.isEmpty()) {
            return null;
        }
        // Two changes can each be sound and yet clash, so those that passed and may not have landed are planned too.
        Map<String, Change> byOwner = new LinkedHashMap<>();
        entries.values().stream()
                .filter(entry -> entry.is(Verdict.Kind.PASSED) && !entry.change.preview())
                .forEach(entry -> byOwner.put(entry.change.owner(), entry.change));
        next.get().subjects().forEach(change -> byOwner.remove(change.owner()));
        next.get().planned().forEach(change -> byOwner.put(change.owner(), change));
        return new Attempt(next.get(), new TrialTree(root, engine.need(), List.copyOf(byOwner.values()), shared), null);
    }

    private void takeWaiting() {
        entries.values().removeIf(entry -> pace.hasPassed(pace.lease(), entry.asked));
        requeueIfRootMayBeMended();
        List<Entry> queue = entries.values().stream()
                .filter(entry -> entry.queued != null)
                .sorted(Comparator.comparing(entry -> requireNonNull(entry.queued)))
                .toList();
        if (queue.isEmpty()
                || (shared
                        && !gathering.isOver(queue.stream()
                                .map(entry -> requireNonNull(entry.queued))
                                .toList()))) {
            return;
        }
        // What a preview adds will never be there, so no real change may pass because of it.
        boolean previews = queue.get(0).change.preview();
        Map<String, Entry> batch = new LinkedHashMap<>();
        queue.stream()
                .filter(entry -> entry.change.preview() == previews)
                .forEach(entry -> batch.putIfAbsent(entry.change.owner(), entry));
        for (Entry entry : batch.values()) {
            entry.queued = null;
            taken.put(entry.change, entry);
        }
        triage.add(batch.values().stream().map(entry -> entry.change).toList());
    }

    /** A commit may have mended it. So may something outside the store, such as a credential, which only a plan can see. */
    private void requeueIfRootMayBeMended() {
        List<Entry> blocked = entries.values().stream()
                .filter(entry -> entry.is(Verdict.Kind.BLOCKED) && entry.queued == null)
                .toList();
        if (blocked.isEmpty() || !pace.hasPassed(pace.slow(), brokenSeen)) {
            return;
        }
        brokenSeen = pace.now();
        if (pace.hasPassed(pace.slow().multipliedBy(30), brokenSince)
                || !root.head().equals(brokenAt)) {
            blocked.forEach(entry -> entry.queued = Instant.EPOCH);
        }
    }

    private RootJob jobOf(Attempt current) {
        Change first = current.trial().subjects().get(0);
        RootJob job = engine.job(
                root, !shared && first.leaves() ? UnitRequest.planDestroy() : UnitRequest.plan(), current.checkpoint());
        job.source = current.tree();
        job.secrets = current.tree()::secrets;
        job.owner = shared ? null : first.owner();
        return job;
    }

    private void conclude(Attempt done, RootJob job, UnitResult result) {
        boolean sound = result.succeeded() || result.status().equals(UnitStatus.PLANNED);
        Failure failure = sound ? null : engine.failureOf(job, result);
        List<Change> planned = new ArrayList<>();
        for (Change change : done.trial().subjects()) {
            done.tree()
                    .objectionTo(change)
                    .ifPresentOrElse(
                            reason -> decide(change, Verdict.atFault(reason, Optional.empty())),
                            () -> planned.add(change));
        }
        Triage.Trial trial =
                new Triage.Trial(planned, done.trial().known(), done.trial().failure());
        if (failure == null) {
            triage.succeeded(trial, result);
        } else if (!planned.isEmpty()) {
            brokenAt = done.tree().tip();
            brokenSince = pace.now();
            triage.failed(trial, failure, result.url());
        }
    }

    private void decide(Change change, Verdict verdict) {
        Entry entry = taken.remove(change);
        if (entry != null) {
            entry.verdict = verdict;
        }
    }
}

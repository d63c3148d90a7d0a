package dev.waybill.terraform.internal.reconcile;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.ReconcilePhase;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.internal.graph.Wiring;
import dev.waybill.terraform.internal.order.DependencyOrder;
import dev.waybill.terraform.internal.order.DependencyOrder.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which units of the reconcile loop may start, and why the others may not. It runs nothing and reads no clock.
 * Guarded by the reconciler's lock.
 */
public final class ReconcileSchedule {
    private Wiring graph = Wiring.of(Map.of(), Map.of(), 1, Duration.ZERO);
    private Map<String, ReconcileEntry> entries = new LinkedHashMap<>();

    // By name, so that a unit removed and added again does not overlap its own last attempt.
    private final Set<String> running = new HashSet<>();
    private final Set<Source> asked = new HashSet<>();

    Duration stopTimeout() {
        return graph.stopTimeout();
    }

    /** Takes on a new graph, waking the units for which it changes anything. */
    public void replace(Wiring changed, Map<String, UnitPolicy> policies, Instant now) {
        Map<String, ReconcileEntry> kept = new LinkedHashMap<>();
        policies.forEach((name, policy) -> {
            ReconcileEntry entry = entries.get(name);
            if (entry == null) {
                entry = new ReconcileEntry(name, policy, now);
            } else if (!entry.policy.equals(policy.policy())) {
                entry.adopt(policy, now);
            } else if (!graph.unit(name).equals(changed.unit(name))
                    || !graph.dependenciesOf(name).equals(changed.dependenciesOf(name))
                    || !graph.passedTo(name, this::outputsOf)
                            .inputs()
                            .equals(changed.passedTo(name, this::outputsOf).inputs())) {
                entry.wake("changed unit", now);
            }
            kept.put(name, entry);
        });
        graph = changed;
        entries = kept;
    }

    public ReconcileEntry entry(String name) {
        ReconcileEntry entry = entries.get(name);
        if (entry == null) {
            throw new InvalidInputException(
                    "The reconciler has no unit " + Text.quote(name) + "; its units are " + entries.keySet());
        }
        return entry;
    }

    public List<ReconcileEntry> entries() {
        return List.copyOf(entries.values());
    }

    Unit unitOf(ReconcileEntry entry) {
        return graph.unit(entry.name);
    }

    boolean isIdle() {
        return running.isEmpty() && asked.isEmpty();
    }

    /** Marks as running the units that may start, those that have waited longest first. */
    List<ReconcileEntry> claimUnits(Instant now) {
        if (running.size() >= graph.parallelism()) {
            return List.of();
        }
        List<ReconcileEntry> claimed = entries.values().stream()
                .filter(entry -> !running.contains(entry.name) && mayStart(entry, now))
                .sorted(Comparator.comparing(ReconcileEntry::dueSince))
                .limit(graph.parallelism() - running.size())
                .toList();
        claimed.forEach(entry -> running.add(entry.name));
        return claimed;
    }

    /** Marks as being asked the sources whose revision is due to be looked at. */
    List<Source> claimSources(Instant now) {
        List<Source> claimed = entries.values().stream()
                .filter(entry -> entry.isActive() && !entry.watchAt.isAfter(now))
                .sorted(Comparator.comparing(entry -> entry.watchAt))
                .flatMap(entry -> entry.watched.stream())
                .filter(source -> !asked.contains(source))
                .distinct()
                .limit(Math.max(0, graph.parallelism() - asked.size()))
                .toList();
        asked.addAll(claimed);
        return claimed;
    }

    void release(Source source) {
        asked.remove(source);
    }

    void release(ReconcileEntry entry) {
        running.remove(entry.name);
    }

    /**
     * The sources to ask just before a unit runs. It checks out the newest revision whatever was last seen, and must
     * not get to that revision before a dependency does.
     */
    List<Source> sourcesToAskBefore(ReconcileEntry entry) {
        if (!isCurrent(entry) || entry.isLeaving()) {
            return List.of();
        }
        return Stream.concat(
                        Stream.of(entry),
                        graph.dependenciesOf(entry.name).stream().map(this::entry))
                .flatMap(each -> each.watched.stream())
                .distinct()
                .toList();
    }

    /** Tells every unit that watches a source what it answered. */
    void observe(Source source, Optional<String> revision, @Nullable String problem, Instant now) {
        for (ReconcileEntry entry : entries.values()) {
            if (entry.watched.equals(Optional.of(source))) {
                entry.watchAt = now.plus(entry.watchInterval);
                entry.watchProblem = problem;
                if (revision.isPresent() && !revision.get().equals(entry.seenRevision)) {
                    entry.seenRevision = revision.get();
                    entry.wake("new revision " + revision.get(), now);
                }
            }
        }
    }

    /** Begins a claimed unit's attempt; empty if something has got in its way since the claim. */
    Optional<ReconcileAttempt> begin(ReconcileEntry entry, Instant now) {
        if (!isCurrent(entry) || !mayStart(entry, now)) {
            return Optional.empty();
        }
        entry.runningWoken = entry.woken;
        entry.woken = false;
        UnitRequest request = entry.deleting ? entry.policy.onDeletion().orElse(null) : entry.policy.request();
        return Optional.of(new ReconcileAttempt(
                entry,
                graph,
                request == null ? null : entry.personalise(request),
                entry.deleting,
                entry.runningWoken || !entry.hasPublished(),
                entry.approvedPlanId,
                upstreamOf(entry),
                entry.outputs));
    }

    void finish(ReconcileAttempt attempt, UnitResult result, Instant now) {
        ReconcileEntry entry = attempt.entry();
        entry.record(attempt, result, now);
        if (isCurrent(entry) && !Objects.equals(entry.outputs, attempt.outputsBefore())) {
            for (String dependant : graph.dependantsOf(entry.name)) {
                if (!entry(dependant).isLeaving()) {
                    entry(dependant).wake("new outputs of " + Text.quote(entry.name), now);
                }
            }
        }
    }

    /** The first moment after {@code now} at which a timer runs out. */
    Optional<Instant> nextTimer(Instant now) {
        return entries.values().stream()
                .filter(ReconcileEntry::isActive)
                .flatMap(entry -> Stream.of(entry.dueAt, entry.watchAt))
                .filter(time -> time != null && time.isAfter(now))
                .min(Comparator.naturalOrder());
    }

    public Snapshot status(ReconcileEntry entry, Instant now) {
        String why = entry.woken || entry.runningWoken ? entry.reason : entry.failures > 0 ? "retry" : "routine check";
        if (running.contains(entry.name)) {
            return entry.snapshot(ReconcilePhase.RUNNING, why);
        } else if (entry.isSuspended() && !entry.isDeleted()) {
            return entry.snapshot(ReconcilePhase.SUSPENDED, "");
        } else if (!entry.isDue(now)) {
            return entry.snapshot(entry.outcome, entry.outcomeMessage);
        }
        return obstacle(entry, now)
                .map(obstacle -> entry.snapshot(ReconcilePhase.WAITING, obstacle))
                .orElseGet(() -> entry.snapshot(ReconcilePhase.PENDING, why));
    }

    private boolean mayStart(ReconcileEntry entry, Instant now) {
        return entry.isDue(now) && obstacle(entry, now).isEmpty();
    }

    private Optional<String> obstacle(ReconcileEntry entry, Instant now) {
        boolean planOnly = entry.policy.request().isPlanOnly();
        boolean leaving = entry.isLeaving();
        List<Standing> ahead = leaving
                ? graph.dependantsOf(entry.name).stream()
                        .map(name -> asDependant(entry(name), entry))
                        .toList()
                : graph.dependenciesOf(entry.name).stream()
                        .map(name -> asDependency(entry(name), entry, now))
                        .toList();
        return DependencyOrder.blockers(ahead.stream(), planOnly)
                .findFirst()
                .map(blocker -> blocker.as(leaving ? "dependant" : "dependency"))
                .or(() -> ahead.stream().anyMatch(Standing::planned)
                        ? graph.passedTo(entry.name, this::outputsOf).awaitedOutput()
                        : Optional.empty());
    }

    private static Standing asDependant(ReconcileEntry dependant, ReconcileEntry entry) {
        if (dependant.hasKeptResources()
                && entry.deleting
                && entry.policy.onDeletion().isPresent()) {
            return Standing.blocking(
                    dependant.name,
                    "has kept its resources. Keep these too with retainOnDeletion(), or leave that unit out of the graph"
                            + " to destroy them");
        }
        if (dependant.isDeleted()) {
            return Standing.clear(dependant.name);
        }
        if (entry.deleting || dependant.deleting) {
            return Standing.blocking(dependant.name, "must be deleted first");
        }
        boolean ready = !isUnsettled(dependant) && dependant.outcome.equals(ReconcilePhase.READY);
        return !entry.policy.request().isPlanOnly() && DependencyOrder.isDestroyedFirst(dependant.isLeaving(), ready)
                ? Standing.blocking(dependant.name, "must be destroyed first")
                : Standing.clear(dependant.name);
    }

    private static Standing asDependency(ReconcileEntry dependency, ReconcileEntry entry, Instant now) {
        if (!dependency.deleting && (isUnsettled(dependency) || isAhead(dependency, entry, now))) {
            return Standing.blocking(dependency.name, dependency.isSuspended() ? "is suspended" : "goes first");
        }
        if (dependency.outcome.equals(ReconcilePhase.READY)) {
            return Standing.clear(dependency.name);
        }
        String state = dependency.deleting && !dependency.isDeleted() ? "is being deleted" : "is " + dependency.outcome;
        return new Standing(dependency.name, state, dependency.outcome.equals(ReconcilePhase.PLANNED));
    }

    private static boolean isUnsettled(ReconcileEntry entry) {
        return entry.woken || entry.runningWoken;
    }

    /** A routine check goes first only if it came due first, so that a busy dependency cannot starve its dependants. */
    private static boolean isAhead(ReconcileEntry dependency, ReconcileEntry entry, Instant now) {
        return dependency.isDue(now) && !dependency.dueSince().isAfter(entry.dueSince());
    }

    private Map<String, ReconcileEntry> upstreamOf(ReconcileEntry entry) {
        Set<String> names = entry.isLeaving()
                ? DependencyOrder.reachable(entry.name, graph::dependenciesOf)
                : Set.copyOf(graph.dependenciesOf(entry.name));
        Map<String, ReconcileEntry> upstream = new LinkedHashMap<>();
        entries.values().stream()
                .filter(each -> names.contains(each.name) && !each.isDeleted())
                .forEach(each -> upstream.put(each.name, each));
        return upstream;
    }

    private boolean isCurrent(ReconcileEntry entry) {
        return entry.equals(entries.get(entry.name));
    }

    private Outputs outputsOf(String name) {
        ReconcileEntry entry = entries.get(name);
        return requireNonNullElse(entry == null ? null : entry.outputs, Outputs.empty());
    }
}

package dev.waybill.terraform;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Text;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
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
 * Decides which units of a {@link Reconciler} may start, and why the others may not. It runs nothing and reads no clock.
 * Guarded by the reconciler's lock.
 */
final class ReconcileSchedule {
    private UnitGraph graph = UnitGraph.builder().build();
    private Map<String, ReconcileEntry> entries = new LinkedHashMap<>();

    // By name, so that a unit removed and added again does not overlap its own last attempt.
    private final Set<String> running = new HashSet<>();
    private final Set<Source> asked = new HashSet<>();

    /** Takes on a new graph, waking the units for which it changes anything. */
    void replace(UnitGraph changed, Map<String, ReconcilePolicy> policies, Instant now) {
        Map<String, ReconcileEntry> kept = new LinkedHashMap<>();
        policies.forEach((name, policy) -> {
            ReconcileEntry entry = entries.get(name);
            if (entry == null) {
                entry = new ReconcileEntry(name, policy, now);
            } else if (!entry.policy.equals(policy)) {
                entry.adopt(policy, now);
            } else if (!graph.unit(name).equals(changed.unit(name))
                    || !graph.dependenciesOf(name).equals(changed.dependenciesOf(name))
                    || !graph.availableInputsFor(name, this::outputsOf)
                            .equals(changed.availableInputsFor(name, this::outputsOf))) {
                entry.wake("changed unit", now);
            }
            kept.put(name, entry);
        });
        graph = changed;
        entries = kept;
    }

    ReconcileEntry entry(String name) {
        ReconcileEntry entry = entries.get(name);
        if (entry == null) {
            throw new InvalidInputException(
                    "The reconciler has no unit " + Text.quote(name) + "; its units are " + entries.keySet());
        }
        return entry;
    }

    List<ReconcileEntry> entries() {
        return List.copyOf(entries.values());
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
                .flatMap(entry -> entry.policy.watched().stream())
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
                .flatMap(each -> each.policy.watched().stream())
                .distinct()
                .toList();
    }

    /** Tells every unit that watches a source what it answered. */
    void observe(Source source, Optional<String> revision, @Nullable String problem, Instant now) {
        for (ReconcileEntry entry : entries.values()) {
            if (entry.policy.watched().equals(Optional.of(source))) {
                entry.watchAt = now.plus(entry.policy.watchInterval());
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

    ReconcileStatus status(ReconcileEntry entry, Instant now) {
        String why = entry.woken || entry.runningWoken ? entry.reason : entry.failures > 0 ? "retry" : "routine check";
        if (running.contains(entry.name)) {
            return new ReconcileStatus(entry, ReconcilePhase.RUNNING, why);
        } else if (entry.isSuspended() && !entry.isDeleted()) {
            return new ReconcileStatus(entry, ReconcilePhase.SUSPENDED, "");
        } else if (!entry.isDue(now)) {
            return new ReconcileStatus(entry, entry.outcome, entry.outcomeMessage);
        }
        return obstacle(entry, now)
                .map(obstacle -> new ReconcileStatus(entry, ReconcilePhase.WAITING, obstacle))
                .orElseGet(() -> new ReconcileStatus(entry, ReconcilePhase.PENDING, why));
    }

    private boolean mayStart(ReconcileEntry entry, Instant now) {
        return entry.isDue(now) && obstacle(entry, now).isEmpty();
    }

    private Optional<String> obstacle(ReconcileEntry entry, Instant now) {
        return entry.isLeaving() ? remainingDependant(entry) : unreadyDependency(entry, now);
    }

    private Optional<String> remainingDependant(ReconcileEntry entry) {
        for (String name : graph.dependantsOf(entry.name)) {
            ReconcileEntry dependant = entry(name);
            if (dependant.isDeleted()) {
                continue;
            }
            if (entry.deleting || dependant.deleting) {
                return Optional.of("its dependant " + Text.quote(name) + " must be deleted first");
            }
            // Among standing requests to destroy only the order is kept; a dependant that stays does not forbid one.
            if (dependant.isLeaving()
                    && !entry.policy.request().isPlanOnly()
                    && (isUnsettled(dependant) || !dependant.outcome.equals(ReconcilePhase.READY))) {
                return Optional.of("its dependant " + Text.quote(name) + " must be destroyed first");
            }
        }
        return Optional.empty();
    }

    private Optional<String> unreadyDependency(ReconcileEntry entry, Instant now) {
        boolean someHavePlans = false;
        for (String name : graph.dependenciesOf(entry.name)) {
            ReconcileEntry dependency = entry(name);
            boolean planned = dependency.outcome.equals(ReconcilePhase.PLANNED)
                    && entry.policy.request().isPlanOnly();
            someHavePlans |= planned;
            if (!dependency.deleting && (isUnsettled(dependency) || isAhead(dependency, entry, now))) {
                return Optional.of("its dependency " + Text.quote(name)
                        + (dependency.isSuspended() ? " is suspended" : " goes first"));
            }
            if (!planned && !dependency.outcome.equals(ReconcilePhase.READY)) {
                return Optional.of("its dependency " + Text.quote(name) + " is "
                        + (dependency.deleting && !dependency.isDeleted() ? "being deleted" : dependency.outcome));
            }
        }
        List<String> missing = new ArrayList<>();
        if (someHavePlans) {
            graph.gather(entry.name, this::outputsOf, missing::add);
        }
        return missing.stream().findFirst().map(problem -> problem + " until its plan is applied");
    }

    private static boolean isUnsettled(ReconcileEntry entry) {
        return entry.woken || entry.runningWoken;
    }

    /** A routine check goes first only if it came due first, so that a busy dependency cannot starve its dependants. */
    private static boolean isAhead(ReconcileEntry dependency, ReconcileEntry entry, Instant now) {
        return dependency.isDue(now) && !dependency.dueSince().isAfter(entry.dueSince());
    }

    private Map<String, ReconcileEntry> upstreamOf(ReconcileEntry entry) {
        Set<String> names = new HashSet<>();
        Deque<String> unvisited = new ArrayDeque<>(graph.dependenciesOf(entry.name));
        while (!unvisited.isEmpty()) {
            String name = unvisited.remove();
            if (names.add(name) && entry.isLeaving()) {
                unvisited.addAll(graph.dependenciesOf(name));
            }
        }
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

package dev.waybill.scheduling;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.WaybillException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Decides where work goes, by Kratix's rules. It only decides: it writes nothing and remembers no decision.
 *
 * <pre>{@code
 * Scheduler scheduler = Scheduler.of(Destination.readAll(Path.of("destinations.yaml")));
 * Schedule schedule = scheduler.schedule(work);
 * System.out.println(schedule.explain());
 * }</pre>
 *
 * <p>Immutable and thread-safe. Share one, since it indexes its destinations as it is used, and make another when they
 * change.
 */
public final class Scheduler {
    private static final Comparator<Destination> BY_NAME = Comparator.comparing(Destination::name);

    private final List<Destination> destinations;
    private final Map<String, Destination> byName;
    private final DestinationIndex index;
    private final DestinationChooser chooser;

    private Scheduler(
            List<Destination> destinations,
            Map<String, Destination> byName,
            DestinationIndex index,
            DestinationChooser chooser) {
        this.destinations = destinations;
        this.byName = byName;
        this.index = index;
        this.chooser = chooser;
    }

    /**
     * A scheduler that uses {@link DestinationChooser#evenSpread()}. The order of the destinations does not matter.
     *
     * @throws InvalidInputException if two have the same name, or the same directory in one state store
     */
    public static Scheduler of(Collection<Destination> destinations) {
        List<Destination> sorted = destinations.stream().sorted(BY_NAME).toList();
        Map<String, Destination> byName = new HashMap<>();
        Map<String, Destination> byPlace = new HashMap<>();
        for (Destination destination : sorted) {
            if (byName.put(destination.name(), destination) != null) {
                throw new InvalidInputException(
                        "Two destinations are named " + destination.name() + ". Rename or remove one.");
            }
            String place = destination.stateStore().orElse("") + "/" + destination.directory();
            Destination other = byPlace.put(place, destination);
            if (other != null) {
                throw new InvalidInputException("Destinations " + other + " and " + destination + " both use directory "
                        + destination.directory() + " of one state store. Give each its own path.");
            }
        }
        return new Scheduler(sorted, byName, new DestinationIndex(sorted), DestinationChooser.evenSpread());
    }

    /** A scheduler for the same destinations that picks among eligible ones another way. */
    public Scheduler withChooser(DestinationChooser chooser) {
        return new Scheduler(destinations, byName, index, Objects.requireNonNull(chooser));
    }

    /** All destinations, sorted by name. */
    public List<Destination> destinations() {
        return destinations;
    }

    /** The destinations whose labels match, eligible for work or not, sorted by name. */
    public List<Destination> destinations(LabelSelector selector) {
        return matching(destinations, selector);
    }

    /** The destination with this name, if there is one. */
    public Optional<Destination> destination(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Decides for work that has not been placed before. Having no eligible destination is a status, not a failure. */
    public Schedule schedule(Work work) {
        return schedule(work, List.of());
    }

    /**
     * Decides for work that may already be placed. As in Kratix nothing moves: a group stays where it is, and is
     * {@link ScheduleStatus#MISPLACED} if that destination is no longer eligible. A dependency also gains new matches.
     */
    public Schedule schedule(Work work, Collection<Assignment> existing) {
        return decide(work, existing, false);
    }

    /**
     * Like {@link #schedule(Work, Collection)}, but a misplaced group moves: it is chosen for afresh, and its old
     * assignment is among {@link Schedule#removed()}. A group with nowhere to go stays, still misplaced.
     */
    public Schedule reschedule(Work work, Collection<Assignment> existing) {
        return decide(work, existing, true);
    }

    private Schedule decide(Work work, Collection<Assignment> existing, boolean move) {
        Map<String, SortedSet<String>> before = new TreeMap<>();
        for (Assignment assignment : existing) {
            before.computeIfAbsent(assignment.directory(), unused -> new TreeSet<>())
                    .add(assignment.destination());
        }
        List<GroupSchedule> groups = new ArrayList<>(work.groups().size());
        List<Assignment> removed = new ArrayList<>();
        for (WorkloadGroup group : work.groups()) {
            SortedSet<String> previous = before.remove(group.directory());
            GroupSchedule decision = decide(work, group, previous == null ? List.of() : List.copyOf(previous), move);
            decision.movedFrom().forEach(name -> removed.add(new Assignment(group.directory(), name)));
            groups.add(decision);
        }
        before.forEach((directory, names) -> names.forEach(name -> removed.add(new Assignment(directory, name))));
        return new Schedule(this, work, groups, removed);
    }

    private GroupSchedule decide(Work work, WorkloadGroup group, List<String> previous, boolean move) {
        List<Destination> eligible = matching(index.eligible(group), work.constraint());
        List<Destination> kept = new ArrayList<>();
        List<String> strays = new ArrayList<>();
        for (String name : previous) {
            Destination destination = byName.get(name);
            if (destination != null && contains(eligible, destination)) {
                kept.add(destination);
            } else {
                strays.add(name);
            }
        }
        boolean moving = move && !eligible.isEmpty();
        List<String> misplaced = moving ? List.of() : strays;
        List<Destination> placed;
        if (work.id().isDependency()) {
            placed = eligible;
        } else if (kept.isEmpty() && misplaced.isEmpty() && !eligible.isEmpty()) {
            placed = List.of(choose(work, group, eligible));
        } else {
            placed = List.copyOf(kept);
        }
        return new GroupSchedule(group, eligible, placed, misplaced, previous);
    }

    private Destination choose(Work work, WorkloadGroup group, List<Destination> eligible) {
        Destination chosen = chooser.choose(new DestinationChooser.Candidates(work, group, eligible));
        if (chosen == null || !chosen.equals(byName.get(chosen.name())) || !contains(eligible, chosen)) {
            throw new WaybillException("The chooser picked %s for the %s of %s. It must return one of: %s."
                    .formatted(chosen, group, work, Explanation.brief(eligible)));
        }
        return chosen;
    }

    private static boolean contains(List<Destination> sortedByName, Destination destination) {
        return Collections.binarySearch(sortedByName, destination, BY_NAME) >= 0;
    }

    private static List<Destination> matching(List<Destination> destinations, LabelSelector selector) {
        return selector.isEmpty()
                ? destinations
                : destinations.stream()
                        .filter(destination -> selector.matches(destination.labels()))
                        .toList();
    }
}

package dev.waybill.scheduling;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The decision for one workload group. Immutable; every list is sorted by destination name. */
public final class GroupSchedule {
    private final WorkloadGroup group;
    private final List<Destination> eligible;
    private final List<Destination> destinations;
    private final List<String> misplaced;
    private final List<String> previous;

    GroupSchedule(
            WorkloadGroup group,
            List<Destination> eligible,
            List<Destination> destinations,
            List<String> misplaced,
            List<String> previous) {
        this.group = group;
        this.eligible = eligible;
        this.destinations = destinations;
        this.misplaced = List.copyOf(misplaced);
        this.previous = previous;
    }

    /** The files and their selector. */
    public WorkloadGroup group() {
        return group;
    }

    /** Misplaced if any assignment is, unscheduled if there is none, and otherwise scheduled. */
    public ScheduleStatus status() {
        if (!misplaced.isEmpty()) {
            return ScheduleStatus.MISPLACED;
        }
        return destinations.isEmpty() ? ScheduleStatus.UNSCHEDULED : ScheduleStatus.SCHEDULED;
    }

    /** Every destination that may take the group. */
    public List<Destination> eligible() {
        return eligible;
    }

    /** The eligible destinations that the group goes to or stays on. */
    public List<Destination> destinations() {
        return destinations;
    }

    /** The names of destinations that hold the group but are not eligible. They may no longer exist. */
    public List<String> misplaced() {
        return misplaced;
    }

    /** Everywhere the group is after this decision: {@link #destinations()} and {@link #misplaced()} together. */
    public List<Assignment> assignments() {
        return Stream.concat(destinations.stream().map(Destination::name), misplaced.stream())
                .sorted()
                .map(name -> new Assignment(group.directory(), name))
                .toList();
    }

    List<String> previous() {
        return previous;
    }

    List<String> movedFrom() {
        if (previous.isEmpty()) {
            return List.of();
        }
        Set<String> now = assignments().stream().map(Assignment::destination).collect(Collectors.toSet());
        return previous.stream().filter(name -> !now.contains(name)).toList();
    }

    @Override
    public String toString() {
        return group + ": " + status();
    }
}

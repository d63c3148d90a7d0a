package dev.waybill.scheduling;

import java.util.List;

/** A {@link Scheduler}'s decision for one work. Immutable. */
public final class Schedule {
    private final Scheduler scheduler;
    private final Work work;
    private final List<GroupSchedule> groups;
    private final List<Assignment> removed;

    Schedule(Scheduler scheduler, Work work, List<GroupSchedule> groups, List<Assignment> removed) {
        this.scheduler = scheduler;
        this.work = work;
        this.groups = List.copyOf(groups);
        this.removed = List.copyOf(removed);
    }

    /** What was scheduled. */
    public Work work() {
        return work;
    }

    /** Unscheduled if any group is, or else misplaced if any group is. Work with no groups is scheduled. */
    public ScheduleStatus status() {
        ScheduleStatus worst = ScheduleStatus.SCHEDULED;
        for (GroupSchedule group : groups) {
            if (group.status().equals(ScheduleStatus.UNSCHEDULED)) {
                return ScheduleStatus.UNSCHEDULED;
            }
            if (group.status().equals(ScheduleStatus.MISPLACED)) {
                worst = ScheduleStatus.MISPLACED;
            }
        }
        return worst;
    }

    /** One for each of {@link Work#groups()}, in that order. */
    public List<GroupSchedule> groups() {
        return groups;
    }

    /** Everywhere the work is after this decision, misplaced or not: what to pass as existing next time. */
    public List<Assignment> assignments() {
        return groups.stream().flatMap(group -> group.assignments().stream()).toList();
    }

    /** Existing assignments that end: their group is no longer produced, or has moved. */
    public List<Assignment> removed() {
        return removed;
    }

    /**
     * Says, for people, why destinations were or were not chosen and which selectors were overridden. With many
     * destinations it lists the nearest misses and counts the rest by reason. Computed on each call; the wording may
     * change.
     */
    public String explain() {
        return new Explanation(scheduler, this).whole();
    }

    /** Like {@link #explain()}, for the one destination with this name, which need not exist. */
    public String explain(String destination) {
        return new Explanation(scheduler, this).about(destination);
    }

    @Override
    public String toString() {
        return work + ": " + status();
    }
}

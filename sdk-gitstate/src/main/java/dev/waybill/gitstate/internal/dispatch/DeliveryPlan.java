package dev.waybill.gitstate.internal.dispatch;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.MisplacedPolicy;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.scheduling.Assignment;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.GroupSchedule;
import dev.waybill.scheduling.Schedule;
import dev.waybill.scheduling.ScheduleStatus;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkloadGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What each store must do for one delivery or withdrawal, given what they hold. Making one enforces the contract. */
final class DeliveryPlan {
    private record Held(Store store, Placement placement) {}

    private final @Nullable Schedule schedule;
    private final Map<Store, WorkEdit.Steps> steps = new HashMap<>();

    private DeliveryPlan(@Nullable Schedule schedule) {
        this.schedule = schedule;
    }

    static DeliveryPlan withdrawal(Map<Store, List<Placement>> holdings) {
        DeliveryPlan plan = new DeliveryPlan(null);
        holdings.forEach((store, placements) -> plan.steps(store).removals().addAll(placements));
        return plan;
    }

    static DeliveryPlan delivery(
            Scheduler scheduler, Sites sites, Work work, Choices options, Map<Store, List<Placement>> holdings) {
        Map<Assignment, List<Held>> held = new LinkedHashMap<>();
        holdings.forEach((store, placements) -> placements.forEach(
                placement -> held.computeIfAbsent(placement.assignment(), unused -> new ArrayList<>())
                        .add(new Held(store, placement))));
        Schedule schedule = options.misplaced().equals(MisplacedPolicy.MOVE)
                ? scheduler.reschedule(work, held.keySet())
                : scheduler.schedule(work, held.keySet());
        checkStatus(schedule, options);

        DeliveryPlan plan = new DeliveryPlan(schedule);
        for (GroupSchedule decision : schedule.groups()) {
            WorkloadGroup group = decision.group();
            for (Destination destination : decision.destinations()) {
                List<Held> copies = held.getOrDefault(Assignment.of(group.directory(), destination.name()), List.of());
                plan.place(group, sites.of(destination), copies, options);
            }
            for (String name : decision.misplaced()) {
                held.getOrDefault(Assignment.of(group.directory(), name), List.of())
                        .forEach(copy -> plan.keep(group, copy));
            }
        }
        schedule.removed().forEach(ended -> held.getOrDefault(ended, List.of()).forEach(plan::remove));
        if (work.files().isEmpty() && !options.allowsEmpty()) {
            checkRemovesNothing(work, holdings);
        }
        plan.steps.forEach((store, inStore) -> inStore.writes().stream()
                .filter(write -> write.location().isFlat())
                .forEach(write -> write.group()
                        .files()
                        .paths()
                        .forEach(file -> sites.checkStaysInside(store, write.location(), file))));
        return plan;
    }

    @Nullable
    Schedule schedule() {
        return schedule;
    }

    WorkEdit.Steps stepsFor(Store store) {
        return steps.getOrDefault(store, new WorkEdit.Steps(List.of(), List.of()));
    }

    private WorkEdit.Steps steps(Store store) {
        return steps.computeIfAbsent(store, unused -> new WorkEdit.Steps(new ArrayList<>(), new ArrayList<>()));
    }

    /** A destination whose path, mode or store has changed leaves its placements as misplaced as a new label does. */
    private void place(WorkloadGroup group, Sites.Site site, List<Held> copies, Choices options) {
        List<Held> elsewhere = copies.stream()
                .filter(copy -> !copy.store().equals(site.store())
                        || !copy.placement().location().isSamePlace(site.location()))
                .toList();
        if (!elsewhere.isEmpty() && options.misplaced().equals(MisplacedPolicy.KEEP)) {
            copies.forEach(copy -> keep(group, copy));
            return;
        }
        if (!elsewhere.isEmpty() && options.misplaced().equals(MisplacedPolicy.REFUSE)) {
            Held old = elsewhere.get(0);
            throw API.refusal(
                    DeliveryRefusedException.Reason.MISPLACED,
                    "Nothing was written for "
                            + Objects.requireNonNull(schedule).work() + ": its " + group + " is in "
                            + describe(old.store(), old.placement().location()) + ", but destination "
                            + site.destination() + " is now " + describe(site.store(), site.location())
                            + ". Restore the destination, or choose MisplacedPolicy.MOVE or KEEP.");
        }
        elsewhere.forEach(this::remove);
        steps(site.store()).writes().add(new WorkEdit.Write(group, site.location()));
    }

    private static String describe(Store store, Location location) {
        boolean aggregated = location.isAggregated();
        return Text.quote(location.directory() + "/" + (aggregated ? location.filename() : "")) + " (mode "
                + location.mode() + ") on " + store.medium();
    }

    private void keep(WorkloadGroup group, Held copy) {
        steps(copy.store())
                .writes()
                .add(new WorkEdit.Write(group, copy.placement().location()));
    }

    private void remove(Held copy) {
        steps(copy.store()).removals().add(copy.placement());
    }

    private static void checkStatus(Schedule schedule, Choices options) {
        for (GroupSchedule group : schedule.groups()) {
            String start = "Nothing was written for " + schedule.work() + ": its " + group.group();
            if (group.status().equals(ScheduleStatus.UNSCHEDULED) && !options.allowsPartial()) {
                throw API.refusal(
                        DeliveryRefusedException.Reason.UNSCHEDULED,
                        start + " has no eligible destination. Correct its selector, or add a destination.\n"
                                + schedule.explain());
            }
            if (group.status().equals(ScheduleStatus.MISPLACED)
                    && !options.misplaced().equals(MisplacedPolicy.KEEP)) {
                throw API.refusal(
                        DeliveryRefusedException.Reason.MISPLACED,
                        start + " is in destination " + String.join(", ", group.misplaced())
                                + ", which is no longer eligible. Restore the selector, withdraw the work, or choose "
                                + (group.eligible().isEmpty() ? "MisplacedPolicy.KEEP" : "MisplacedPolicy.MOVE or KEEP")
                                + ".\n" + schedule.explain());
            }
        }
    }

    private static void checkRemovesNothing(Work work, Map<Store, List<Placement>> holdings) {
        Set<String> groups =
                work.groups().stream().map(WorkloadGroup::directory).collect(Collectors.toSet());
        if (holdings.values().stream()
                .flatMap(List::stream)
                .anyMatch(placement -> !placement.files().isEmpty() || !groups.contains(placement.group()))) {
            throw API.refusal(
                    DeliveryRefusedException.Reason.EMPTY_WORK,
                    "Nothing was written for " + work + ": it has no files, so delivering it would delete those that it"
                            + " placed before. Call withdraw if that is meant, or set the option allowEmpty.");
        }
    }
}

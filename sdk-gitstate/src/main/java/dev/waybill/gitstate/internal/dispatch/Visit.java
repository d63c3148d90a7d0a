package dev.waybill.gitstate.internal.dispatch;

import dev.waybill.gitstate.internal.record.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One commit in one store, of a delivery that spans several. */
record Visit(Store store, WorkEdit.Steps steps) {
    /**
     * Orders a plan so that every gain lands before any loss, and a failure on the way leaves a copy too many and never
     * one too few. Each store is visited once, unless several both gain and lose.
     */
    static List<Visit> inSafeOrder(DeliveryPlan plan, Map<Store, List<Placement>> holdings) {
        List<Visit> gaining = new ArrayList<>();
        List<Visit> exchanging = new ArrayList<>();
        List<Visit> losing = new ArrayList<>();
        holdings.forEach((store, held) -> {
            Visit whole = new Visit(store, plan.stepsFor(store));
            Set<String> before = held.stream()
                    .flatMap(placement -> placement.files().keySet().stream())
                    .collect(Collectors.toSet());
            Set<String> after = whole.steps().writes().stream()
                    .flatMap(write -> write.group().files().paths().stream())
                    .collect(Collectors.toSet());
            if (after.containsAll(before)) {
                gaining.add(whole);
            } else {
                (before.containsAll(after) ? losing : exchanging).add(whole);
            }
        });
        return Stream.of(gaining, exchanging.size() > 1 ? split(exchanging) : exchanging, losing)
                .flatMap(List::stream)
                .filter(visit -> !visit.steps().isEmpty())
                .toList();
    }

    /**
     * A file passes between groups only by entering or leaving the root group. So directory groups are written first,
     * then the root group, and then what has ended is removed.
     */
    private static List<Visit> split(List<Visit> visits) {
        return Stream.of(
                        visits.stream().map(visit -> visit.writing(group -> !group.equals("."))),
                        visits.stream().map(visit -> visit.writing("."::equals)),
                        visits.stream().map(Visit::ending))
                .flatMap(Function.identity())
                .toList();
    }

    /** A group that moves within the store does so in one commit. */
    private Visit writing(Predicate<String> groups) {
        return new Visit(
                store,
                new WorkEdit.Steps(
                        steps.removals().stream()
                                .filter(old -> groups.test(old.group()) && isRewritten(old))
                                .toList(),
                        steps.writes().stream()
                                .filter(write -> groups.test(write.group().directory()))
                                .toList()));
    }

    private Visit ending() {
        return new Visit(
                store,
                new WorkEdit.Steps(
                        steps.removals().stream()
                                .filter(old -> !isRewritten(old))
                                .toList(),
                        List.of()));
    }

    private boolean isRewritten(Placement old) {
        return steps.writes().stream()
                .anyMatch(write -> write.group().directory().equals(old.group()));
    }
}

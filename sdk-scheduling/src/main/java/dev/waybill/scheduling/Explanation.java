package dev.waybill.scheduling;

import dev.waybill.core.internal.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Puts a decision into words. It looks at every destination, which is why a {@link Schedule} makes one on demand. */
final class Explanation {
    private static final int MOST_LISTED = 8;

    private final Scheduler scheduler;
    private final Schedule schedule;
    private final List<String> lines = new ArrayList<>();

    /** One thing against a destination. {@code kind} leaves out the destination's own value, so it can be counted. */
    private record Objection(String kind, String detail) {}

    private record Rejection(String name, List<Objection> objections) {}

    Explanation(Scheduler scheduler, Schedule schedule) {
        this.scheduler = scheduler;
        this.schedule = schedule;
    }

    /** A list for a message, cut short if it is long. */
    static String brief(Collection<?> items) {
        if (items.isEmpty()) {
            return "none";
        }
        String first = items.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "));
        return items.size() > MOST_LISTED ? first + " and " + (items.size() - MOST_LISTED) + " more" : first;
    }

    String whole() {
        lines.add(schedule.toString());
        if (schedule.groups().isEmpty()) {
            lines.add("  there are no files, so there is nothing to place");
        }
        for (GroupSchedule decision : schedule.groups()) {
            int files = decision.group().files().size();
            lines.add("  %s (%d %s): %s"
                    .formatted(decision.group(), files, files == 1 ? "file" : "files", decision.status()));
            describeSelector(decision.group());
            describePlacements(decision);
            describeRejections(decision);
        }
        if (!schedule.removed().isEmpty()) {
            lines.add("  to be removed: " + brief(schedule.removed()));
        }
        return String.join("\n", lines);
    }

    String about(String name) {
        lines.add(schedule.toString());
        for (GroupSchedule decision : schedule.groups()) {
            lines.add("  " + decision.group() + ": " + name + " " + verdict(decision, name));
        }
        return String.join("\n", lines);
    }

    private String verdict(GroupSchedule decision, String name) {
        if (names(decision.destinations()).contains(name)) {
            return decision.previous().contains(name) ? "holds it already and is still eligible" : "was chosen";
        }
        if (names(decision.eligible()).contains(name)) {
            return "is eligible, but a request goes to one destination only";
        }
        return (decision.misplaced().contains(name) ? "holds it, but " : "") + reasons(decision, name);
    }

    private void describeSelector(WorkloadGroup group) {
        if (group.selector().isEmpty()) {
            lines.add("    selector: empty");
        }
        Map<String, SelectorSource> winners = new HashMap<>();
        for (SelectorSource source : group.sources()) {
            source.labels().forEach((key, value) -> {
                SelectorSource winner = winners.putIfAbsent(key, source);
                if (winner == null) {
                    lines.add("    selector: %s=%s, from %s".formatted(key, value, source.author()));
                } else if (!value.equals(group.selector().get(key))) {
                    lines.add("    overridden: %s=%s from %s loses to %s from %s"
                            .formatted(
                                    key,
                                    Text.quote(value),
                                    source.author(),
                                    Text.quote(group.selector().getOrDefault(key, "")),
                                    winner.author()));
                }
            });
        }
        if (!schedule.work().constraint().isEmpty()) {
            lines.add("    constraint: " + schedule.work().constraint());
        }
    }

    private void describePlacements(GroupSchedule decision) {
        Set<String> previous = Set.copyOf(decision.previous());
        List<String> placed = names(decision.destinations());
        Set<String> placedSet = Set.copyOf(placed);
        addList(
                "chosen",
                placed.stream().filter(name -> !previous.contains(name)).toList());
        addList("already there", placed.stream().filter(previous::contains).toList());
        addWithReasons("misplaced on", decision.misplaced(), decision);
        addWithReasons("moves from", decision.movedFrom(), decision);
        addList(
                "also eligible, but a request goes to one destination only",
                names(decision.eligible()).stream()
                        .filter(name -> !placedSet.contains(name))
                        .toList());
    }

    private void addList(String heading, List<String> names) {
        if (!names.isEmpty()) {
            lines.add("    " + heading + ": " + brief(names));
        }
    }

    private void addWithReasons(String heading, List<String> names, GroupSchedule decision) {
        names.stream()
                .limit(MOST_LISTED)
                .forEach(name -> lines.add("    " + heading + " " + name + ", which " + reasons(decision, name)));
        if (names.size() > MOST_LISTED) {
            lines.add("    " + heading + " " + (names.size() - MOST_LISTED) + " more");
        }
    }

    private void describeRejections(GroupSchedule decision) {
        if (scheduler.destinations().isEmpty()) {
            lines.add("    there are no destinations");
        }
        Set<String> described = new HashSet<>(decision.previous());
        described.addAll(names(decision.eligible()));
        List<Rejection> nearestFirst = scheduler.destinations().stream()
                .filter(destination -> !described.contains(destination.name()))
                .map(destination -> new Rejection(destination.name(), objections(decision.group(), destination)))
                .sorted(Comparator.comparingInt(
                        rejection -> rejection.objections().size()))
                .toList();
        nearestFirst.stream()
                .limit(MOST_LISTED)
                .forEach(rejection ->
                        lines.add("    not " + rejection.name() + ", which " + details(rejection.objections())));
        nearestFirst.stream()
                .skip(MOST_LISTED)
                .collect(Collectors.groupingBy(
                        rejection -> rejection.objections().get(0).kind(), TreeMap::new, Collectors.counting()))
                .forEach((kind, count) -> lines.add("    not " + count + " more, each of which " + kind));
    }

    private String reasons(GroupSchedule decision, String name) {
        return scheduler
                .destination(name)
                .map(destination -> details(objections(decision.group(), destination)))
                .orElse("does not exist");
    }

    private List<Objection> objections(WorkloadGroup group, Destination destination) {
        List<Objection> objections = new ArrayList<>();
        DestinationIndex.exclusion(destination, group.selectorKeys())
                .ifPresent(reason -> objections.add(new Objection(reason, reason)));
        group.selector().forEach((key, wanted) -> {
            String actual = destination.labels().get(key);
            if (actual == null) {
                objections.add(new Objection("has no label " + key, "has no label " + key));
            } else if (!actual.equals(wanted)) {
                objections.add(new Objection("has another value for " + key, "has " + key + "=" + actual));
            }
        });
        for (Requirement requirement : schedule.work().constraint().requirements()) {
            if (!requirement.matches(destination.labels())) {
                objections.add(new Objection("fails " + requirement, "fails " + requirement));
            }
        }
        return objections;
    }

    private static String details(List<Objection> objections) {
        return objections.stream().map(Objection::detail).collect(Collectors.joining(" and "));
    }

    private static List<String> names(List<Destination> destinations) {
        return destinations.stream().map(Destination::name).toList();
    }
}

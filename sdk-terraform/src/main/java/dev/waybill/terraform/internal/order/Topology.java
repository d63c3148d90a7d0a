package dev.waybill.terraform.internal.order;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The shape of a graph of units, checked to be closed and free of cycles. Nothing here recurses. */
public final class Topology {
    private final Map<String, List<String>> dependencies;
    private final Map<String, List<String>> dependants = new HashMap<>();
    private final List<List<String>> stages = new ArrayList<>();

    /** Takes each unit's distinct dependencies. */
    public Topology(Map<String, List<String>> dependencies) {
        this.dependencies = dependencies;
        dependencies.keySet().forEach(name -> dependants.put(name, new ArrayList<>()));
        dependencies.forEach((name, needed) -> needed.forEach(dependency -> link(name, dependency)));
        dependants.replaceAll((name, list) -> List.copyOf(list));
        arrangeInStages();
    }

    public Map<String, List<String>> dependencies() {
        return dependencies;
    }

    public Map<String, List<String>> dependants() {
        return dependants;
    }

    public List<List<String>> stages() {
        return Collections.unmodifiableList(stages);
    }

    private void link(String name, String dependency) {
        List<String> others = dependants.get(dependency);
        if (others == null) {
            throw new InvalidInputException("Unit " + Text.quote(name) + " depends on " + Text.quote(dependency)
                    + ", which is not in the graph; add it or drop the dependency");
        }
        others.add(name);
    }

    private void arrangeInStages() {
        Map<String, Set<String>> unmet = new LinkedHashMap<>();
        dependencies.forEach((name, needed) -> unmet.put(name, new LinkedHashSet<>(needed)));
        List<String> stage = unmet.entrySet().stream()
                .filter(entry -> entry.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        while (!stage.isEmpty()) {
            stages.add(stage);
            List<String> next = new ArrayList<>();
            for (String done : stage) {
                unmet.remove(done);
                for (String dependant : requireNonNull(dependants.get(done))) {
                    Set<String> needed = requireNonNull(unmet.get(dependant));
                    needed.remove(done);
                    if (needed.isEmpty()) {
                        next.add(dependant);
                    }
                }
            }
            stage = List.copyOf(next);
        }
        if (!unmet.isEmpty()) {
            throw new InvalidInputException("Units depend on each other in a cycle: "
                    + String.join(" -> ", cycleIn(unmet)) + "; remove one of these dependencies");
        }
    }

    // Every unit left over still waits for another that is left over, so following those must come round.
    private static List<String> cycleIn(Map<String, Set<String>> unmet) {
        Set<String> walked = new LinkedHashSet<>();
        String name = unmet.keySet().iterator().next();
        while (walked.add(name)) {
            name = requireNonNull(unmet.get(name)).iterator().next();
        }
        List<String> path = new ArrayList<>(walked);
        path.add(name);
        return path.subList(path.indexOf(name), path.size());
    }
}

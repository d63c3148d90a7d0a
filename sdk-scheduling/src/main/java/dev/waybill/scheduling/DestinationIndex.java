package dev.waybill.scheduling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds a group's eligible destinations in time that does not depend on how many there are in all.
 *
 * <p>Selectors differ in their values far more than in their keys. So the first selector with a given set of keys pays
 * for one pass that files every destination under its values for those keys, and each later one is a hash lookup.
 * Intersecting a list per label would instead slow down with the fleet whenever each label alone is common.
 */
final class DestinationIndex {
    static final String DRY_RUN_LABEL = "kratix.io/dry-run";

    /** Bounds memory when keys come from requests. Past it, a decision costs at worst one pass. */
    private static final int MOST_KEY_SETS = 128;

    private final List<Destination> destinations;
    private final Map<List<String>, Map<List<String>, List<Destination>>> tables = new ConcurrentHashMap<>();

    DestinationIndex(List<Destination> sortedByName) {
        this.destinations = sortedByName;
    }

    List<Destination> eligible(WorkloadGroup group) {
        Map<List<String>, List<Destination>> table = tables.get(group.selectorKeys());
        if (table == null) {
            if (tables.size() >= MOST_KEY_SETS) {
                tables.clear();
            }
            table = tables.computeIfAbsent(group.selectorKeys(), this::fileByValues);
        }
        return table.getOrDefault(group.selectorValues(), List.of());
    }

    private Map<List<String>, List<Destination>> fileByValues(List<String> keys) {
        Map<List<String>, List<Destination>> table = new HashMap<>();
        for (Destination destination : destinations) {
            Map<String, String> labels = destination.labels();
            if (labels.keySet().containsAll(keys)
                    && exclusion(destination, keys).isEmpty()) {
                List<String> values = List.copyOf(keys.stream().map(labels::get).toList());
                table.computeIfAbsent(values, unused -> new ArrayList<>()).add(destination);
            }
        }
        table.replaceAll((values, matches) -> List.copyOf(matches));
        return table;
    }

    /** Why a destination is closed to every selector with these keys, whatever their values. */
    static Optional<String> exclusion(Destination destination, List<String> keys) {
        if (destination.isTerminating()) {
            return Optional.of("is being deleted");
        }
        if ("true".equals(destination.labels().get(DRY_RUN_LABEL)) && !keys.contains(DRY_RUN_LABEL)) {
            return Optional.of("takes only dry runs");
        }
        if (keys.isEmpty()
                && destination.strictMatchLabels()
                && !destination.labels().isEmpty()) {
            return Optional.of("has strictMatchLabels, and the selector is empty");
        }
        return Optional.empty();
    }
}

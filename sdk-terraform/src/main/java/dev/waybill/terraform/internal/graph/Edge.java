package dev.waybill.terraform.internal.graph;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The unit that goes first, and which of its outputs become inputs. */
public record Edge(String unit, boolean passesAll, Map<String, String> outputByVariable) {
    public boolean passesOutputs() {
        return passesAll || !outputByVariable.isEmpty();
    }

    /** What travels along the edge, or nothing. */
    public String label() {
        Stream<String> named = outputByVariable.entrySet().stream()
                .map(entry -> entry.getKey().equals(entry.getValue())
                        ? entry.getKey()
                        : entry.getValue() + " as " + entry.getKey());
        return Stream.concat(passesAll ? Stream.of("all outputs") : Stream.empty(), named)
                .collect(Collectors.joining(", "));
    }
}

package dev.waybill.scheduling;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.LabelSyntax;
import dev.waybill.core.internal.Text;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeSet;

/** One term of a {@link LabelSelector}. Equality is membership of a set with one value. */
record Requirement(String key, Operator operator, SortedSet<String> values) {
    enum Operator {
        IN,
        NOT_IN,
        EXISTS,
        DOES_NOT_EXIST,
        GREATER_THAN,
        LESS_THAN
    }

    static Requirement of(String key, Operator operator, Collection<String> values) {
        LabelSyntax.checkKey(key);
        for (String value : values) {
            LabelSyntax.check(Map.of(key, value));
            boolean compares = operator == Operator.GREATER_THAN || operator == Operator.LESS_THAN;
            if (compares && integer(value).isEmpty()) {
                throw new InvalidInputException(
                        "Label " + key + " is compared with " + Text.quote(value) + ". Use a 64-bit whole number.");
            }
        }
        return new Requirement(key, operator, Collections.unmodifiableSortedSet(new TreeSet<>(values)));
    }

    boolean matches(Map<String, String> labels) {
        String actual = labels.get(key);
        if (actual == null) {
            return operator == Operator.NOT_IN || operator == Operator.DOES_NOT_EXIST;
        }
        return switch (operator) {
            case IN -> values.contains(actual);
            case NOT_IN -> !values.contains(actual);
            case EXISTS -> true;
            case DOES_NOT_EXIST -> false;
            case GREATER_THAN -> integer(actual).stream().anyMatch(number -> number > Long.parseLong(values.first()));
            case LESS_THAN -> integer(actual).stream().anyMatch(number -> number < Long.parseLong(values.first()));
        };
    }

    private static OptionalLong integer(String text) {
        try {
            return OptionalLong.of(Long.parseLong(text));
        } catch (NumberFormatException e) {
            return OptionalLong.empty();
        }
    }

    @Override
    public String toString() {
        String list = String.join(",", values);
        return switch (operator) {
            case IN -> values.size() == 1 ? key + "=" + list : key + " in (" + list + ")";
            case NOT_IN -> values.size() == 1 ? key + "!=" + list : key + " notin (" + list + ")";
            case EXISTS -> key;
            case DOES_NOT_EXIST -> "!" + key;
            case GREATER_THAN -> key + ">" + list;
            case LESS_THAN -> key + "<" + list;
        };
    }
}

package dev.waybill.schema;

import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two CEL rules that make a field immutable: it keeps its value, and it is neither added nor removed. */
final class Transitions {
    private static final Pattern SAME_PRESENCE = Pattern.compile("has\\(self\\.(\\w+)\\)==has\\(oldSelf\\.\\1\\)");
    private static final Pattern ESCAPE = Pattern.compile("__([a-z]+)__");

    private final List<String> keptFields = new ArrayList<>();
    private final boolean isSet;
    private boolean keptValue;

    Transitions(Value schema) {
        for (Value validation :
                schema.find("x-kubernetes-validations").map(Value::asList).orElse(List.of())) {
            String rule = validation.get("rule").asString().replaceAll("\\s", "");
            Matcher presence = SAME_PRESENCE.matcher(rule);
            if (presence.matches()) {
                keptFields.add(ESCAPE.matcher(presence.group(1)).replaceAll(escape -> unescape(escape.group(1))));
            } else if (rule.equals("self==oldSelf") || rule.equals("oldSelf==self")) {
                keptValue = true;
            } else {
                throw Bounds.needsACluster(validation.get("rule"));
            }
        }
        isSet = schema.find("x-kubernetes-list-type").equals(Optional.of(Value.of("set")));
    }

    void check(Value before, Value after, List<String> problems) {
        boolean same = (isSet && before.isList())
                ? Set.copyOf(before.asList()).equals(Set.copyOf(after.asList()))
                : before.equals(after);
        if (keptValue && !same) {
            problems.add(after.path() + " cannot be changed");
        }
        for (String key : keptFields) {
            if (before.has(Value.pathOf(key)) != after.has(Value.pathOf(key))) {
                problems.add(Shape.pathBelow(after, key) + " cannot be added or removed");
            }
        }
    }

    /** Anything else between double underscores is one of CEL's keywords. */
    private static String unescape(String word) {
        return switch (word) {
            case "underscores" -> "__";
            case "dot" -> ".";
            case "dash" -> "-";
            case "slash" -> "/";
            default -> word;
        };
    }
}

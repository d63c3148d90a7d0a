package dev.waybill.promise;

import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The CEL rules that keep a field as it was. */
final class Immutability {
    static final Value KEEP_VALUE = rule("self == oldSelf", "cannot be changed");

    private static final String RULES = "x-kubernetes-validations";
    private static final Set<String> KEYWORDS = Set.of(
            "true false null in as break const continue else for function if import let loop package namespace return var void while"
                    .split(" "));

    private Immutability() {}

    /** The server skips a field's own rule when it is absent, so its parent needs this. Empty if CEL cannot name it. */
    static Optional<Value> keepPresence(String key) {
        if (!key.matches("[a-zA-Z_./-][\\w./-]*")) {
            return Optional.empty();
        }
        String name = KEYWORDS.contains(key)
                ? "__" + key + "__"
                : key.replace("__", "__underscores__")
                        .replace(".", "__dot__")
                        .replace("-", "__dash__")
                        .replace("/", "__slash__");
        return Optional.of(
                rule("has(self." + name + ") == has(oldSelf." + name + ")", key + " cannot be added or removed"));
    }

    static boolean isAtOrBelow(Value schema) {
        return schema.has(RULES)
                || schema.find("properties").stream()
                        .flatMap(fields -> fields.asMap().values().stream())
                        .anyMatch(Immutability::isAtOrBelow);
    }

    static Value withRules(Value schema, List<Value> more) {
        List<Value> rules =
                new ArrayList<>(schema.find(RULES).map(Value::asList).orElse(List.of()));
        rules.addAll(more);
        return rules.isEmpty() ? schema : schema.with(RULES, rules);
    }

    private static Value rule(String expression, String message) {
        return Value.emptyMap().with("rule", expression).with("message", message);
    }
}

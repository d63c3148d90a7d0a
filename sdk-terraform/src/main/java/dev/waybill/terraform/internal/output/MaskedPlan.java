package dev.waybill.terraform.internal.output;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Masker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The part of Terraform's JSON plan that can be shown. It is built from a list of known fields, because others, such as
 * {@code variables} and {@code configuration}, hold secrets that nothing marks.
 */
final class MaskedPlan {
    static final String MASK = "(sensitive value)";

    /** Our addition to a change: the paths at which the two sides look alike only because they are masked. */
    static final String MASKED_CHANGES = "masked_changes";

    private static final List<String> MARKS = List.of("before_sensitive", "after_sensitive");
    private static final int LONGEST_OUTPUT = 1 << 20;

    /** A shorter text may well equal a sensitive one by chance. */
    private static final int SHORTEST_COPY = 4;

    private final Masker secrets;

    private MaskedPlan(Masker secrets) {
        this.secrets = secrets;
    }

    static Value of(
            Value document, List<Value> resources, List<Value> drift, Map<String, Value> outputs, Masker secrets) {
        // A rotated secret's old value is no longer among the inputs, but is still in the state.
        List<String> rotated = Stream.concat(
                        resources.stream().map(resource -> resource.get("change")), outputs.values().stream())
                .flatMap(change -> secrets.replacedBySecrets(marked(change, "before"), marked(change, "after")))
                .filter(text -> !text.equals(MASK))
                .toList();
        MaskedPlan plan = new MaskedPlan(secrets.with(rotated));
        Map<String, Object> masked = fields(document, "format_version", "terraform_version");
        masked.put("resource_drift", drift.stream().map(plan::resource).toList());
        masked.put("resource_changes", resources.stream().map(plan::resource).toList());
        Map<String, Value> maskedOutputs = new LinkedHashMap<>(outputs);
        maskedOutputs.replaceAll((name, change) -> plan.change(change, MaskedPlan::withinLimit));
        masked.put("output_changes", maskedOutputs);
        return Value.of(masked);
    }

    private Value resource(Value resource) {
        Map<String, Object> masked = new LinkedHashMap<>();
        for (String name : List.of("address", "previous_address", "module_address")) {
            resource.find(name).ifPresent(address -> masked.put(name, address(address.asString())));
        }
        masked.putAll(fields(resource, "mode", "type", "name", "provider_name", "deposed", "action_reason"));
        resource.find("index").ifPresent(index -> masked.put("index", secrets.mask(index)));
        masked.put("change", change(resource.get("change"), UnaryOperator.identity()));
        return Value.of(masked);
    }

    /** Only an instance key can come from a variable; the rest of an address is the module's own text. */
    private String address(String address) {
        int key = address.indexOf('[');
        return key < 0 ? address : address.substring(0, key) + secrets.mask(address.substring(key));
    }

    private Value change(Value change, UnaryOperator<Value> shorten) {
        // A provider may repeat a sensitive attribute in another that it does not mark, as terraform_data does.
        Set<String> sensitive = new HashSet<>();
        for (String side : List.of("before", "after")) {
            withMarks(change, part(change, side), secret -> {
                Masker.leaves(secret)
                        .filter(text -> text.length() >= SHORTEST_COPY)
                        .forEach(sensitive::add);
                return secret;
            });
        }
        Value before = shorten.apply(withoutCopies(marked(change, "before"), sensitive));
        Value after = shorten.apply(withoutCopies(marked(change, "after"), sensitive));

        Map<String, Object> masked = fields(change, "actions");
        masked.put("before", secrets.mask(before));
        masked.put("after", secrets.mask(after));
        // Below a sensitive map, even these trees of booleans would give its keys away.
        for (String flags : List.of("after_unknown", "before_sensitive", "after_sensitive")) {
            change.find(flags)
                    .ifPresent(tree -> masked.put(
                            flags,
                            secrets.mask(withMarks(
                                    change, tree, flag -> flag.isBoolean() ? flag : Value.of(MARKS.contains(flags))))));
        }
        change.find("replace_paths")
                .ifPresent(paths -> masked.put(
                        "replace_paths",
                        paths.asList().stream()
                                .map(path -> visiblePart(path, before, after))
                                .toList()));
        change.find("importing")
                .ifPresent(importing -> masked.put(
                        "importing", secrets.mask(withoutCopies(Value.of(fields(importing, "id")), sensitive))));
        List<Value> hidden = new ArrayList<>();
        findMaskedChanges(
                List.of(), new Sides(part(change, "before"), part(change, "after")), new Sides(before, after), hidden);
        if (!hidden.isEmpty()) {
            masked.put(MASKED_CHANGES, hidden);
        }
        return Value.of(masked);
    }

    private void findMaskedChanges(List<Value> path, Sides real, Sides shown, List<Value> found) {
        if (real.before().equals(real.after())) {
            return;
        }
        Map<Value, Sides> parts = shown.parts();
        if (!parts.isEmpty()) {
            Map<Value, Sides> realParts = real.parts();
            parts.forEach((step, part) ->
                    findMaskedChanges(Sides.append(path, step), realParts.getOrDefault(step, part), part, found));
        } else if (secrets.mask(shown.before()).equals(secrets.mask(shown.after()))) {
            found.add(maskedPath(path));
        }
    }

    private Value visiblePart(Value path, Value before, Value after) {
        List<Value> visible = new ArrayList<>();
        Sides reached = new Sides(before, after);
        for (Value step : path.isList() ? path.asList() : List.of(path)) {
            reached = reached.parts().get(step);
            if (reached == null) {
                break;
            }
            visible.add(step);
        }
        return maskedPath(visible);
    }

    private Value maskedPath(List<Value> steps) {
        return Value.of(steps.stream()
                .map(step -> step.isString() ? secrets.mask(step) : step)
                .toList());
    }

    private static Value marked(Value change, String side) {
        return withMarks(change, part(change, side), secret -> Value.of(MASK));
    }

    // Either side's marks apply to both: a value that is about to become sensitive, or just was, is still a secret.
    private static Value withMarks(Value change, Value value, UnaryOperator<Value> hide) {
        Value result = value;
        for (String marks : MARKS) {
            result = replaceMarked(result, part(change, marks), hide);
        }
        return result;
    }

    private static Value replaceMarked(Value value, Value marks, UnaryOperator<Value> hide) {
        if (marks.isBoolean() && marks.asBoolean() && !value.isNull()) {
            return hide.apply(value);
        }
        if (marks.isMap() && value.isMap()) {
            Map<String, Value> markOf = marks.asMap();
            Map<String, Value> entries = new LinkedHashMap<>(value.asMap());
            entries.replaceAll((key, entry) -> replaceMarked(entry, markOf.getOrDefault(key, Value.NULL), hide));
            return Value.of(entries);
        }
        if (marks.isList() && value.isList()) {
            List<Value> markOf = marks.asList();
            List<Value> items = new ArrayList<>(value.asList());
            for (int i = 0; i < Math.min(items.size(), markOf.size()); i++) {
                items.set(i, replaceMarked(items.get(i), markOf.get(i), hide));
            }
            return Value.of(items);
        }
        return value;
    }

    private static Value withoutCopies(Value value, Set<String> sensitive) {
        if (sensitive.isEmpty()) {
            return value;
        }
        if (value.isMap()) {
            Map<String, Value> entries = new LinkedHashMap<>(value.asMap());
            entries.replaceAll((key, entry) -> withoutCopies(entry, sensitive));
            return Value.of(entries);
        }
        if (value.isList()) {
            return Value.of(value.asList().stream()
                    .map(item -> withoutCopies(item, sensitive))
                    .toList());
        }
        return Masker.leaves(value).anyMatch(sensitive::contains) ? Value.of(MASK) : value;
    }

    private static Value withinLimit(Value output) {
        return Masker.leaves(output).mapToLong(String::length).sum() > LONGEST_OUTPUT
                ? Value.of("(too large to show)")
                : output;
    }

    private static Value part(Value change, String name) {
        return change.find(name).orElse(Value.NULL);
    }

    private static Map<String, Object> fields(Value object, String... names) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (String name : names) {
            object.find(name).ifPresent(value -> fields.put(name, value));
        }
        return fields;
    }
}

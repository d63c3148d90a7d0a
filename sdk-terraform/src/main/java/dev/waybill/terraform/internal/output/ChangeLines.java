package dev.waybill.terraform.internal.output;

import static java.util.stream.Collectors.joining;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.ChangeAction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One change of a plan as lines of text: a heading, then each attribute that differs. */
final class ChangeLines {
    private static final Pattern PLAIN_KEY = Pattern.compile("[A-Za-z_][\\w-]*");
    private static final int LONGEST_VALUE = 300;

    /** How much that two long texts share is kept before the place where they differ. */
    private static final int CONTEXT = 40;

    private final List<String> lines = new ArrayList<>();
    private final Set<Value> masked;
    private final Set<Value> replacing;
    private final boolean wholeValues;

    private ChangeLines(Value details, boolean wholeValues) {
        this.wholeValues = wholeValues;
        masked = paths(details, MaskedPlan.MASKED_CHANGES);
        replacing = paths(details, "replace_paths");
    }

    /** @param details the change as the masked JSON plan has it, or null if there is no such plan */
    static List<String> of(String address, ChangeAction action, Sides values, Value details, boolean wholeValues) {
        ChangeLines change = new ChangeLines(details, wholeValues);
        change.lines.add(signOf(action) + " " + oneLine(address) + " (" + oneLine(action.value()) + ")");
        if (!action.equals(ChangeAction.FORGET)) {
            change.add(List.of(), values, details.find("after_unknown").orElse(Value.NULL));
        }
        return change.lines;
    }

    static String oneLine(String text) {
        return Text.oneLine(text).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029");
    }

    private void add(List<Value> path, Sides values, Value unknown) {
        if (unknown.isBoolean() && unknown.asBoolean()) {
            addLine(
                    path,
                    values.before().isNull() ? "+" : "~",
                    (values.before().isNull() ? "" : shown(values.before(), 0) + " -> ") + "(known after apply)");
            return;
        }
        Map<Value, Sides> parts = values.parts();
        Map<Value, Value> unknownParts = Sides.partsOf(unknown);
        if (!parts.isEmpty()
                || (values.after().isMap()
                        && !unknownParts.isEmpty()
                        && (values.before().isNull() || values.before().isMap()))) {
            unknownParts.keySet().forEach(step -> parts.putIfAbsent(step, new Sides(Value.NULL, Value.NULL)));
            parts.forEach(
                    (step, part) -> add(Sides.append(path, step), part, unknownParts.getOrDefault(step, Value.NULL)));
        } else if (!values.before().equals(values.after()) || masked.contains(Value.of(path))) {
            if (values.before().isNull()) {
                addLine(path, "+", shown(values.after(), 0));
            } else if (values.after().isNull()) {
                addLine(path, "-", shown(values.before(), 0));
            } else {
                int from = startOfDifference(values);
                addLine(path, "~", shown(values.before(), from) + " -> " + shown(values.after(), from));
            }
        }
    }

    private void addLine(List<Value> path, String sign, String values) {
        boolean replaces = IntStream.rangeClosed(1, path.size())
                .anyMatch(length -> replacing.contains(Value.of(path.subList(0, length))));
        lines.add("    " + sign + " " + oneLine(nameOf(path) + " = " + values)
                + (replaces ? "  # forces replacement" : ""));
    }

    private String nameOf(List<Value> path) {
        String name = path.stream()
                .map(step ->
                        step.isString() && PLAIN_KEY.matcher(step.asString()).matches()
                                ? "." + step.asString()
                                : "[" + shown(step, 0) + "]")
                .collect(joining());
        return name.startsWith(".") ? name.substring(1) : "value" + name;
    }

    /** Where to start showing two texts, so that cutting them short does not make them look alike. */
    private static int startOfDifference(Sides values) {
        int same = Arrays.mismatch(
                values.before().toJson().toCharArray(), values.after().toJson().toCharArray());
        return same < LONGEST_VALUE - CONTEXT ? 0 : same - CONTEXT;
    }

    private String shown(Value value, int from) {
        if (value.equals(Value.of(MaskedPlan.MASK))) {
            return MaskedPlan.MASK;
        }
        String json = value.toJson();
        int start = wholeCharacter(json, from);
        int end = wholeValues ? json.length() : wholeCharacter(json, Math.min(json.length(), start + LONGEST_VALUE));
        return (start == 0 ? "" : "(" + start + " characters) ...")
                + json.substring(start, end)
                + (end == json.length() ? "" : "... (" + (json.length() - end) + " more characters)");
    }

    private static int wholeCharacter(String text, int index) {
        return index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }

    private static String signOf(ChangeAction action) {
        return switch (action.value()) {
            case "create" -> "+";
            case "delete" -> "-";
            case "replace" -> "-/+";
            case "read" -> "<=";
            default -> "~";
        };
    }

    private static Set<Value> paths(Value details, String field) {
        return Set.copyOf(details.find(field).map(Value::asList).orElse(List.of()));
    }
}

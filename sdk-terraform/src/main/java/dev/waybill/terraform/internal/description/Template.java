package dev.waybill.terraform.internal.description;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The part of Go's templates that webhooks and health checks use: text with expressions between <code>${{</code> and
 * <code>}}</code>, made of fields, literals, parentheses and a few functions. Unlike Go's, it fails on an absent field
 * instead of going on with no value, so a reply of the wrong shape never passes a test.
 */
public final class Template {
    private static final String OPEN = "${{";
    private static final int MOST_TOKENS = 200;
    private static final Pattern TOKEN = Pattern.compile(
            "\\s*+(}}|\\(|\\)(?:\\.\\w++)*+|(?:\\.\\w++)++|\\.|\"(?:[^\"\\\\]|\\\\.)*+\"|-?\\d++(?:\\.\\d++)?|[a-z]++)");

    private record Builtin(int fewest, int most, Function<List<Value>, Object> body) {}

    private static final Map<String, Builtin> FUNCTIONS = Map.ofEntries(
            Map.entry("index", new Builtin(2, MOST_TOKENS, Template::index)),
            Map.entry("len", new Builtin(1, 1, values -> length(values.get(0)))),
            Map.entry("not", new Builtin(1, 1, values -> !values.get(0).asBoolean())),
            Map.entry(
                    "and", new Builtin(2, MOST_TOKENS, values -> values.stream().allMatch(Value::asBoolean))),
            Map.entry(
                    "or", new Builtin(2, MOST_TOKENS, values -> values.stream().anyMatch(Value::asBoolean))),
            Map.entry("eq", comparison(order -> order == 0)),
            Map.entry("ne", comparison(order -> order != 0)),
            Map.entry("lt", comparison(order -> order < 0)),
            Map.entry("le", comparison(order -> order <= 0)),
            Map.entry("gt", comparison(order -> order > 0)),
            Map.entry("ge", comparison(order -> order >= 0)));

    private final List<UnaryOperator<Value>> parts = new ArrayList<>();

    private Template() {}

    /** Throws {@link InvalidInputException} if the text uses anything else of Go's. */
    public static Template parse(String text) {
        Template template = new Template();
        int position = 0;
        for (int open = text.indexOf(OPEN); open >= 0; open = text.indexOf(OPEN, position)) {
            template.parts.add(constant(text.substring(position, open)));
            Deque<String> tokens = new ArrayDeque<>();
            Matcher token = TOKEN.matcher(text);
            for (position = open + OPEN.length(); !"}}".equals(tokens.peekLast()); position = token.end()) {
                if (tokens.size() > MOST_TOKENS
                        || !token.region(position, text.length()).lookingAt()) {
                    throw unsupported(text.substring(position).strip());
                }
                tokens.add(token.group(1));
            }
            template.parts.add(call(tokens));
            if (tokens.size() != 1) {
                throw unsupported(tokens.element());
            }
        }
        template.parts.add(constant(text.substring(position)));
        return template;
    }

    /** Throws {@link InvalidInputException} if the data lacks a field, or has one of the wrong type. */
    public String render(Value data) {
        return parts.stream()
                .map(part -> part.apply(data))
                .map(value -> value.isString() ? value.asString() : value.toJson())
                .collect(Collectors.joining());
    }

    private static UnaryOperator<Value> call(Deque<String> tokens) {
        Builtin function = FUNCTIONS.get(tokens.element());
        if (function == null) {
            return operand(tokens);
        }
        String name = tokens.remove();
        List<UnaryOperator<Value>> operands = new ArrayList<>();
        while (tokens.size() > 1 && !tokens.element().startsWith(")")) {
            operands.add(operand(tokens));
        }
        if (operands.size() < function.fewest() || operands.size() > function.most()) {
            throw unsupported(name + " with " + operands.size() + " arguments");
        }
        return data -> Value.of(function.body()
                .apply(operands.stream().map(operand -> operand.apply(data)).toList()));
    }

    private static UnaryOperator<Value> operand(Deque<String> tokens) {
        String token = tokens.remove();
        if (token.startsWith(".")) {
            return data -> token.equals(".") ? data : data.get(token.substring(1));
        }
        if (token.equals("(")) {
            UnaryOperator<Value> inner = call(tokens);
            String close = tokens.remove();
            if (!close.startsWith(")")) {
                throw unsupported(close);
            }
            return close.equals(")") ? inner : data -> inner.apply(data).get(close.substring(").".length()));
        }
        if (token.matches("(?s)true|false|[\"\\d-].*")) {
            return constant(Json.parse(token));
        }
        throw unsupported(token);
    }

    private static UnaryOperator<Value> constant(Object content) {
        return data -> Value.of(content);
    }

    private static Value index(List<Value> values) {
        Value found = values.get(0);
        for (Value key : values.subList(1, values.size())) {
            found = found.get(key.isString() ? Value.pathOf(key.asString()) : "[" + key.asInt() + "]");
        }
        return found;
    }

    private static int length(Value value) {
        return value.isList()
                ? value.asList().size()
                : value.isMap() ? value.asMap().size() : value.asString().length();
    }

    private static Builtin comparison(IntPredicate holds) {
        return new Builtin(2, 2, values -> {
            Value left = values.get(0);
            Value right = values.get(1);
            return holds.test(
                    left.isNumber()
                            ? left.asDecimal().compareTo(right.asDecimal())
                            : left.isBoolean()
                                    ? Boolean.compare(left.asBoolean(), right.asBoolean())
                                    : left.asString().compareTo(right.asString()));
        });
    }

    private static InvalidInputException unsupported(String text) {
        return new InvalidInputException("its template cannot be read at " + Text.quote(text)
                + "; use fields, literals, parentheses, index, len, not, and, or, eq, ne, lt, le, gt and ge");
    }
}

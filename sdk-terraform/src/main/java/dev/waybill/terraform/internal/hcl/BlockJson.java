package dev.waybill.terraform.internal.hcl;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.terraform.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Writes blocks in Terraform's JSON syntax. There a string means one of several things, depending only on where it
 * stands, so this class knows the places that differ from the usual template.
 */
public final class BlockJson {
    private enum Reading {
        /** A template: text must be escaped. */
        TEMPLATE,
        /** Taken as it is: an escape would stay in the value. */
        VERBATIM,
        /** Taken as it is by some versions of Terraform or OpenTofu and as a template by others. */
        DISPUTED,
        /** Parsed as a reference, a keyword or a type. */
        CODE
    }

    private static final Pattern CODE = Pattern.compile("(resource|data|module|output)\\.depends_on"
            + "|(resource|data)\\.(provider|lifecycle\\.(ignore_changes|replace_triggered_by))"
            + "|(moved|import|removed)\\.(from|to|provider)"
            + "|resource\\.provisioner\\.(when|on_failure)|module\\.providers|variable\\.type|.*\\.dynamic\\.iterator");
    private static final Pattern VERBATIM = Pattern.compile("variable\\.(default|description)|output\\.description");
    private static final Pattern DISPUTED = Pattern.compile(
            "terraform\\..*|module\\.(source|version)|provider\\.(alias|version)|(variable|output)\\.deprecated");
    private static final Pattern BLOCKS_ONLY = Pattern.compile("(resource|data)\\.(lifecycle|provisioner|dynamic)");

    private final String owner;

    private BlockJson(String owner) {
        this.owner = owner;
    }

    /** The body of a top-level block of this type; {@code owner} names it in refusals. */
    public static Value of(String type, String owner, BlockBody body) {
        return Value.of(new BlockJson(owner).body(type, body));
    }

    private Map<String, Object> body(String place, BlockBody block) {
        Map<String, Object> json = new LinkedHashMap<>();
        block.arguments().forEach((name, value) -> json.put(name, argument(place + "." + name, value)));
        Map<String, List<Object>> byType = new LinkedHashMap<>();
        for (BlockBody.Nested nested : block.blocks()) {
            Object body = body(place + "." + nested.type(), nested.body());
            String label = nested.label();
            byType.computeIfAbsent(nested.type(), type -> new ArrayList<>())
                    .add(label == null ? body : Map.of(label, body));
        }
        byType.forEach((type, bodies) -> json.put(type, bodies.size() == 1 ? bodies.get(0) : bodies));
        return json;
    }

    private Object argument(String place, Object value) {
        if (BLOCKS_ONLY.matcher(place).matches()) {
            throw refusal(place, "is a nested block; add it with block(...)");
        }
        if (value instanceof Map<?, ?> entries) {
            Map<String, Object> json = new LinkedHashMap<>();
            entries.forEach((key, entry) -> json.put(key(place, (String) key), argument(place, entry)));
            return json;
        }
        if (value instanceof List<?> items) {
            return items.stream().map(item -> argument(place, item)).toList();
        }
        if (value instanceof Expression expression) {
            return expression(place, expression);
        }
        Value scalar = (Value) value;
        return scalar.isString() ? text(place, scalar.asString()) : scalar;
    }

    private String key(String place, String key) {
        if (readingOf(place) != Reading.CODE) {
            return text(place, key);
        }
        for (String part : key.split("\\.", -1)) {
            Hcl.checkIdentifier(part, "a provider");
        }
        return key;
    }

    private String text(String place, String text) {
        return switch (readingOf(place)) {
            case TEMPLATE -> Hcl.template(text);
            case VERBATIM -> text;
            case DISPUTED -> {
                if (Hcl.looksLikeTemplate(text)) {
                    throw refusal(
                            place, "cannot contain ${ or %{, which Terraform and OpenTofu read differently there");
                }
                yield text;
            }
            case CODE -> throw refusal(place, "takes a reference, a keyword or a type, not text; pass an Expression");
        };
    }

    private String expression(String place, Expression expression) {
        return switch (readingOf(place)) {
            case TEMPLATE -> "${" + expression + "}";
            case CODE -> expression.toString();
            case VERBATIM, DISPUTED -> throw refusal(place, "is not evaluated by Terraform; pass a literal value");
        };
    }

    private static Reading readingOf(String place) {
        if (DISPUTED.matcher(place).matches()) {
            return Reading.DISPUTED;
        }
        if (CODE.matcher(place).matches()) {
            return Reading.CODE;
        }
        return VERBATIM.matcher(place).matches() ? Reading.VERBATIM : Reading.TEMPLATE;
    }

    private InvalidInputException refusal(String place, String problem) {
        return new InvalidInputException(owner + ": " + place.substring(place.indexOf('.') + 1) + " " + problem);
    }
}

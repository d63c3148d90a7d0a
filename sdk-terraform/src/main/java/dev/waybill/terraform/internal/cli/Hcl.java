package dev.waybill.terraform.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Writes literals in Terraform's native syntax. Backends need it: in {@code .tf.json} Terraform takes a backend's
 * strings literally while OpenTofu evaluates them, so no JSON file means the same to both.
 */
public final class Hcl {
    private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_-]*");

    private Hcl() {}

    /** Returns the name if it is an identifier; {@code what} names its role in the refusal. */
    public static String identifier(String name, String what) {
        if (!IDENTIFIER.matcher(name).matches()) {
            throw new InvalidInputException(Text.quote(name) + " is not a valid " + what
                    + ". Use letters, digits, '_' and '-', starting with a letter or '_'.");
        }
        return name;
    }

    /** One {@code name = literal} a line. */
    public static String attributes(Map<String, Value> attributes, String indent) {
        return attributes.entrySet().stream()
                .map(entry -> indent + identifier(entry.getKey(), "setting") + " = " + literal(entry.getValue()) + "\n")
                .collect(joining());
    }

    private static String literal(Value value) {
        if (value.isString()) {
            return quote(value.asString());
        }
        if (value.isList()) {
            return value.asList().stream().map(Hcl::literal).collect(joining(", ", "[", "]"));
        }
        if (value.isMap()) {
            return value.asMap().entrySet().stream()
                    .map(entry -> quote(entry.getKey()) + " = " + literal(entry.getValue()))
                    .collect(joining(", ", "{ ", " }"));
        }
        return value.toJson();
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                quoted.append('\\').append(c);
            } else if (c < ' ' || (c == '{' && i > 0 && "$%".indexOf(text.charAt(i - 1)) >= 0)) {
                // Escaping the brace keeps a template from opening, however many '$' or '%' precede it.
                quoted.append(String.format("\\u%04x", (int) c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }
}

package dev.waybill.terraform.internal.hcl;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Expression;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes text and values so that Terraform reads them back unchanged, evaluating nothing. */
public final class Hcl {
    private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_-]*");

    private Hcl() {}

    /** Returns the name if it is an identifier; {@code what} says in the refusal what it was meant to name. */
    public static String checkIdentifier(String name, String what) {
        if (!IDENTIFIER.matcher(name).matches()) {
            throw new InvalidInputException(Text.quote(name) + " cannot be the name of " + what
                    + ": Terraform allows letters, digits, '_' and '-', starting with a letter or '_'."
                    + " TerraformConfiguration.identifier makes a name from any text");
        }
        return name;
    }

    /** Whether Terraform would find something to evaluate, if it took this text as a template. */
    public static boolean looksLikeTemplate(String text) {
        return text.contains("${") || text.contains("%{");
    }

    /** A template, as a {@code .tf.json} string holds one, that evaluates to this text. */
    public static String template(String text) {
        // In a bare template Terraform drops a leading byte order mark, and misreads what follows a carriage return.
        return text.contains("\r") || text.startsWith("\uFEFF") ? "${" + quote(text) + "}" : escapeSequences(text);
    }

    private static String escapeSequences(String text) {
        return text.replace("${", "$${").replace("%{", "%%{");
    }

    /** An expression in native syntax that evaluates to a {@link Value}, or to a tree that {@link Arguments} made. */
    public static String literal(Object tree) {
        if (tree instanceof List<?> items) {
            return items.stream().map(Hcl::literal).collect(Collectors.joining(", ", "[", "]"));
        }
        if (tree instanceof Map<?, ?> entries) {
            return entries.entrySet().stream()
                    .map(entry -> quote((String) entry.getKey()) + " = " + literal(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (!(tree instanceof Value value)) {
            return ((Expression) tree).toString();
        }
        if (value.isList() || value.isMap()) {
            return literal(value.isList() ? value.asList() : value.asMap());
        }
        return value.isString() ? quote(value.asString()) : value.toJson();
    }

    /** One {@code name = literal} a line. */
    public static String attributes(Map<String, Value> attributes, String indent) {
        return attributes.entrySet().stream()
                .map(entry -> indent + checkIdentifier(entry.getKey(), "a setting") + " = " + literal(entry.getValue())
                        + "\n")
                .collect(Collectors.joining());
    }

    /** A quoted string in native syntax that evaluates to this text. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : escapeSequences(text).toCharArray()) {
            switch (c) {
                case '"', '\\' -> quoted.append('\\').append(c);
                case '\n' -> quoted.append("\\n");
                default -> quoted.append(c < ' ' ? "\\u%04x".formatted((int) c) : c);
            }
        }
        return quoted.append('"').toString();
    }
}

package dev.waybill.terraform.internal.description;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.terraform.internal.hcl.Hcl;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A backend's type and settings, and the files that they make.
 *
 * @param customText the override file as the user wrote it; null if it is generated from the settings
 * @param settings each a {@link Secret}, a {@link Value} or an {@link Unparsed}, in the order in which they are written
 */
public record BackendBlock(
        String type, @Nullable String customText, Map<String, Object> settings, boolean yieldsToModule) {
    public static final String CLOUD = "cloud";

    /** An object or a list in Terraform's own syntax, as a string or a {@link Secret}. */
    public record Unparsed(Object text) {}

    public BackendBlock with(String name, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(settings);
        changed.put(
                Hcl.checkIdentifier(name, "a backend's setting"),
                value instanceof Secret || value instanceof Unparsed ? value : Value.of(value));
        return new BackendBlock(type, customText, changed, yieldsToModule);
    }

    /** The file that Terraform reads, secrets included. */
    public String overrideFile() {
        return overrideFile(Secret::reveal);
    }

    /** The file for {@code -backend-config}, or empty text if the override file says it all. */
    public String configFile() {
        return customText == null ? "" : Hcl.attributes(values(Secret::reveal), "") + unparsed(Secret::reveal, "");
    }

    /** A copy that gives way to a {@code backend_override.tf} of the module's own. */
    public BackendBlock yieldingToModule() {
        return new BackendBlock(type, customText, settings, true);
    }

    public boolean isCloud() {
        return type.equals(CLOUD);
    }

    public List<String> secrets() {
        return settings.values().stream()
                .map(value -> value instanceof Unparsed unparsed ? unparsed.text() : value)
                .filter(Secret.class::isInstance)
                .map(secret -> ((Secret) secret).reveal())
                .toList();
    }

    /** The override file, with each secret as the function gives it. */
    public String overrideFile(Function<Secret, String> secrets) {
        if (customText != null) {
            return customText;
        }
        Map<String, Value> attributes = values(secrets);
        // In these two, workspaces is a block and may not be written as an attribute.
        Value workspaces = isCloud() || type.equals("remote") ? attributes.remove("workspaces") : null;
        return "terraform {\n  " + (isCloud() ? CLOUD : "backend \"" + type + "\"") + " {\n"
                + Hcl.attributes(attributes, "    ")
                + unparsed(secrets, "    ")
                + (workspaces == null
                        ? ""
                        : "    workspaces {\n" + Hcl.attributes(workspaces.asMap(), "      ") + "    }\n")
                + "  }\n}\n";
    }

    private Map<String, Value> values(Function<Secret, String> secrets) {
        Map<String, Value> values = new LinkedHashMap<>();
        settings.forEach((name, value) -> {
            if (!(value instanceof Unparsed)) {
                values.put(name, Value.of(shown(value, secrets)));
            }
        });
        return values;
    }

    /** The parentheses keep each text to one expression, whatever its comments and line breaks. */
    private String unparsed(Function<Secret, String> secrets, String indent) {
        StringBuilder lines = new StringBuilder();
        settings.forEach((name, value) -> {
            if (value instanceof Unparsed unparsed) {
                lines.append("%s%s = (%s\n%1$s)\n".formatted(indent, name, shown(unparsed.text(), secrets)));
            }
        });
        return lines.toString();
    }

    private static Object shown(Object value, Function<Secret, String> secrets) {
        return value instanceof Secret secret ? secrets.apply(secret) : value;
    }

    /** Names the type alone, since custom text may hold credentials. */
    @Override
    public String toString() {
        return "Backend[" + type + "]";
    }
}

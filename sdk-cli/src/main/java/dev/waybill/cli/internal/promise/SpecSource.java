package dev.waybill.cli.internal.promise;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Writes the record that has a module's variables, with a nested record for each object type. */
final class SpecSource {
    /** The JVM's limit on a constructor's parameters. */
    private static final int MOST_FIELDS = 254;

    /** A class file holds a text of 65,535 bytes, and a character takes up to three. */
    private static final int LONGEST_TEXT = 20_000;

    private static final Map<String, String> PACKAGES = Map.of(
            "Default Description Key Length Required", "dev.waybill.schema",
            "Value", "dev.waybill.core",
            "BigDecimal", "java.math",
            "List Map Optional Set", "java.util",
            "Boolean Object Record String", "");

    private final Set<String> imports = new TreeSet<>();
    private final Set<String> typeNames = new HashSet<>();
    private final Map<Value, String> recordsByType = new HashMap<>();
    private final List<String> nested = new ArrayList<>();

    private SpecSource(String name) {
        typeNames.add(name.toLowerCase(Locale.ROOT));
        PACKAGES.keySet()
                .forEach(names ->
                        typeNames.addAll(List.of(names.toLowerCase(Locale.ROOT).split(" "))));
    }

    static String of(String packageName, String name, List<TerraformModule.Variable> variables) {
        SpecSource source = new SpecSource(name);
        Set<String> taken = new HashSet<>();
        String header = header(
                name,
                variables.stream()
                        .map(variable -> source.field(variable, taken))
                        .toList());
        return "package " + packageName + ";\n\n"
                + source.imports.stream().map(type -> "import " + type + ";\n").collect(Collectors.joining())
                + "\n/** The spec of a request. The Promise's API is made from it. */\n"
                + header
                + (source.nested.isEmpty()
                        ? " {}\n"
                        : " {\n" + String.join("\n\n", source.nested).indent(4).replace("\n    \n", "\n\n") + "}\n");
    }

    private String field(TerraformModule.Variable variable, Set<String> taken) {
        List<String> annotations = new ArrayList<>();
        String description = (variable.description()
                        + (variable.secret() ? " Give a reference to this secret, never its value." : ""))
                .strip();
        if (!description.isEmpty()) {
            annotations.add(annotation("Description", description));
        }
        TerraformType type = variable.secret() ? Project.SECRET_REFERENCE : new TerraformType(variable.type());
        Optional<String> fallback = variable.fallback()
                .flatMap(type::withoutNulls)
                .map(value -> type.kind().equals("string") ? value.asString() : value.toJson())
                .filter(text -> text.length() <= LONGEST_TEXT);
        fallback.ifPresent(text -> annotations.add(annotation("Default", text)));
        Presence presence =
                variable.required() ? Presence.REQUIRED : fallback.isPresent() ? Presence.DEFAULTED : Presence.OPTIONAL;
        return component(variable.name(), type, presence, annotations, taken);
    }

    private enum Presence {
        REQUIRED,
        DEFAULTED,
        OPTIONAL
    }

    private String component(
            String key, TerraformType type, Presence presence, List<String> annotations, Set<String> taken) {
        String name = JavaText.memberName(key, taken);
        List<String> lines = new ArrayList<>(annotations);
        if (!name.equals(key)) {
            lines.add(annotation("Key", key));
        }
        if (type.kind().equals("tuple")) {
            lines.add("@%s(min = %d, max = %<d)"
                    .formatted(use("Length"), type.items().size()));
        }
        if (presence == Presence.REQUIRED
                && Set.of("list", "set", "map", "tuple").contains(type.kind())) {
            lines.add("@" + use("Required"));
        }
        String java = javaType(key, type);
        lines.add((presence == Presence.OPTIONAL
                        ? use("Optional") + "<" + java + ">"
                        : java.equals("Boolean") ? "boolean" : java)
                + " " + name);
        return String.join("\n", lines);
    }

    private String javaType(String key, TerraformType type) {
        return switch (type.kind()) {
            case "string" -> "String";
            case "bool" -> "Boolean";
            case "number" -> use("BigDecimal");
            case "list" -> use("List") + "<" + javaType(key, type.element()) + ">";
            case "set" -> use("Set") + "<" + javaType(key, type.element()) + ">";
            case "map" -> use("Map") + "<String, " + javaType(key, type.element()) + ">";
            case "tuple" -> use("List") + "<" + use("Value") + ">";
            case "object" ->
                recordsByType.containsKey(type.json()) ? recordsByType.get(type.json()) : declare(key, type);
            default -> use("Value");
        };
    }

    private String declare(String key, TerraformType object) {
        String name = JavaText.typeName(object.equals(Project.SECRET_REFERENCE) ? "SecretReference" : key, typeNames);
        recordsByType.put(object.json(), name);
        Set<String> taken = new HashSet<>();
        List<String> components = new ArrayList<>();
        object.attributes()
                .forEach((attribute, type) -> components.add(component(
                        attribute,
                        type,
                        object.isOptional(attribute) ? Presence.OPTIONAL : Presence.REQUIRED,
                        List.of(),
                        taken)));
        nested.add(header(name, components) + " {}");
        return name;
    }

    private static String header(String name, List<String> components) {
        if (components.size() > MOST_FIELDS) {
            throw new InvalidInputException("A Java record holds " + MOST_FIELDS + " fields, and " + name
                    + " would have " + components.size() + ". Wrap the module in one that offers fewer.");
        }
        String separator = components.stream().anyMatch(component -> component.contains("\n")) ? ",\n\n" : ",\n";
        String indented = components.stream()
                .map(component -> component.indent(8).stripTrailing())
                .collect(Collectors.joining(separator));
        return "public record " + name + "(" + (components.isEmpty() ? "" : "\n" + indented) + ")";
    }

    private String annotation(String type, String value) {
        return "@" + use(type) + "(" + JavaText.literal(value) + ")";
    }

    private String use(String type) {
        PACKAGES.forEach((names, packageName) -> {
            if (List.of(names.split(" ")).contains(type)) {
                imports.add(packageName + "." + type);
            }
        });
        return type;
    }
}

package dev.waybill.terraform.internal.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.internal.module.HclTokens.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The configuration files of one directory. What is malformed is passed over here, and left for Terraform to report. */
public final class ModuleFiles {
    private static final Pattern CONFIGURATION = Pattern.compile("[^.].*\\.(tf|tofu)(\\.json)?");
    private static final Pattern OVERRIDE = Pattern.compile("(.*_)?override\\.(tf|tofu)(\\.json)?");
    private static final Pattern COLLECTION = Pattern.compile("(?s)[\\s(]*(list|set|map|object|tuple)\\b.*");

    private ModuleFiles() {}

    /** Whether Terraform merges a file of this name into the module's other files. */
    public static boolean isOverride(String name) {
        return OVERRIDE.matcher(name).matches();
    }

    /** The variables that are declared as a list, set, map, object or tuple. */
    public static Set<String> collectionVariables(Path directory, boolean openTofu) throws IOException {
        Map<String, String> types = new HashMap<>();
        for (Path file : in(directory)) {
            String name = file.getFileName().toString();
            if (openTofu || !name.matches(".*\\.tofu(\\.json)?")) {
                types.putAll(isJson(file) ? typesIn(json(file)) : typesIn(HclTokens.of(read(file))));
            }
        }
        types.values().removeIf(COLLECTION.asMatchPredicate().negate());
        return types.keySet();
    }

    /** The names of the outputs that are declared. */
    public static Set<String> outputs(Path directory) throws IOException {
        Set<String> names = new HashSet<>();
        for (Path file : in(directory)) {
            if (isJson(file)) {
                blocks(json(file))
                        .flatMap(top -> top.find("output").stream())
                        .flatMap(ModuleFiles::blocks)
                        .forEach(outputs -> names.addAll(outputs.asMap().keySet()));
                continue;
            }
            List<Token> tokens = HclTokens.of(read(file));
            for (int i = 0; i + 1 < tokens.size(); i++) {
                if (tokens.get(i).depth() == 0 && tokens.get(i).is("output")) {
                    names.add(tokens.get(i + 1).text());
                }
            }
        }
        return names;
    }

    /** Whether the path is a directory with any configuration in it. */
    public static boolean areIn(Path directory) {
        return Files.isDirectory(directory)
                && Disk.list(directory).stream().anyMatch(file -> isConfiguration(String.valueOf(file.getFileName())));
    }

    static boolean isConfiguration(String name) {
        return CONFIGURATION.matcher(name).matches();
    }

    /** The tokens of all the files, those of a JSON file without its nesting. */
    static List<Token> tokens(Path directory) throws IOException {
        List<Token> tokens = new ArrayList<>();
        for (Path file : in(directory)) {
            tokens.addAll(tokens(file.toString(), Files.readAllBytes(file)));
        }
        return tokens;
    }

    static List<Token> tokens(String file, byte[] content) {
        return HclTokens.of(file.endsWith(".json") ? unquotedTemplates(json(content)) : text(content));
    }

    /** In JSON the quotes inside a template are escaped, which in the other syntax they are not. */
    private static String unquotedTemplates(Value value) {
        if (value.isMap()) {
            return value.asMap().entrySet().stream()
                    .map(entry -> Value.of(entry.getKey()).toJson() + " = " + unquotedTemplates(entry.getValue()))
                    .collect(joining("\n"));
        }
        if (value.isList()) {
            return value.asList().stream().map(ModuleFiles::unquotedTemplates).collect(joining("\n"));
        }
        return value.isString() ? "<<WAYBILL_TEXT\n" + value.asString() + "\nWAYBILL_TEXT" : "";
    }

    /** In the order in which Terraform applies them. */
    private static List<Path> in(Path directory) {
        return Disk.list(directory).stream()
                .filter(file -> isConfiguration(file.getFileName().toString()) && Files.isRegularFile(file))
                .sorted(Comparator.comparing(
                        file -> isOverride(file.getFileName().toString())))
                .toList();
    }

    private static Map<String, String> typesIn(List<Token> all) {
        List<Token> tokens = all.stream().filter(token -> !token.is("(")).toList();
        Map<String, String> types = new HashMap<>();
        String variable = null;
        for (int i = 0; i + 2 < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.depth() == 0 && token.is("{")) {
                variable = i >= 2 && tokens.get(i - 2).is("variable")
                        ? tokens.get(i - 1).text()
                        : null;
            } else if (variable != null
                    && token.depth() == 1
                    && token.is("type")
                    && tokens.get(i + 1).is("=")) {
                types.put(variable, tokens.get(i + 2).text());
            }
        }
        return types;
    }

    private static Map<String, String> typesIn(Value document) {
        Map<String, String> types = new HashMap<>();
        blocks(document)
                .flatMap(top -> top.find("variable").stream())
                .flatMap(ModuleFiles::blocks)
                .flatMap(variables -> variables.asMap().entrySet().stream())
                .forEach(variable -> blocks(variable.getValue())
                        .flatMap(body -> body.find("type").filter(Value::isString).stream())
                        .forEach(type -> types.put(variable.getKey(), type.asString())));
        return types;
    }

    /** JSON may give a block as an object, or as a list of them. */
    private static Stream<Value> blocks(Value value) {
        return (value.isList() ? value.asList().stream() : Stream.of(value)).filter(Value::isMap);
    }

    private static boolean isJson(Path file) {
        return file.toString().endsWith(".json");
    }

    private static Value json(Path file) throws IOException {
        return json(Files.readAllBytes(file));
    }

    private static Value json(byte[] content) {
        try {
            return Json.parse(content);
        } catch (InvalidInputException malformed) {
            return Value.NULL;
        }
    }

    private static String read(Path file) throws IOException {
        return text(Files.readAllBytes(file));
    }

    private static String text(byte[] content) {
        return Text.withoutBom(new String(content, UTF_8));
    }
}

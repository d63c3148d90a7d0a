package dev.waybill.cli.internal.promise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.promise.Promise;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files of a new Promise's project, from the templates beside this class. */
final class Project {
    /** What a request gives for a sensitive variable. */
    static final TerraformType SECRET_REFERENCE =
            new TerraformType(Value.of(List.of("object", Map.of("secretRef", "string"))));

    /** A line that starts with <code>{{?flag}}</code> is kept only if the flag is set. */
    private static final Pattern CONDITIONAL = Pattern.compile("(?m)^\\{\\{\\?(\\w+)}}(.*\n)");

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

    private static final String PLACEHOLDERS =
            "# These values only have the right types. Put in ones that the module accepts.\n";

    private record NoFields() {}

    private final Map<String, String> values = new HashMap<>();
    private final Set<String> flags = new HashSet<>();
    private final FileSet.Builder files = FileSet.builder();
    private final String name;
    private final String kind;
    private final String classPrefix;
    private final String apiVersion;
    private final String packageName;

    Project(String group, String version, String kind, Map<String, String> selectors) {
        // Refuses now the names that the project's build would.
        Promise.Builder promise =
                Promise.builder("promise").api(group, kind, NoFields.class).version(version);
        selectors.forEach(promise::selector);
        this.kind = kind;
        // ModulePipeline and PlacementOutputs are Waybill's own.
        classPrefix = kind.equals("Module") || kind.equals("Placement") ? kind + "Request" : kind;
        name = kind.toLowerCase(Locale.ROOT);
        apiVersion = group + "/" + version;
        packageName = JavaText.packageOf(name + "." + group);
        values.putAll(Map.of(
                "name",
                name,
                "kind",
                kind,
                "Class",
                classPrefix,
                "group",
                group,
                "version",
                version,
                "package",
                packageName,
                "groupId",
                JavaText.packageOf(group),
                "waybill",
                Commands.version()));
        values.put(
                "selectors",
                selectors.entrySet().stream()
                        .map(label -> call("selector", label.getKey(), label.getValue())
                                .replace("\n", "\n    "))
                        .collect(Collectors.joining()));
    }

    /** A pipeline that writes a ConfigMap, to be made into something else. */
    FileSet plain() {
        flags.add("plain");
        addClass("Spec", render("PlainSpec.java"));
        addClass("Pipeline", render("PlainPipeline.java"));
        return finish(Map.of("team", "web"));
    }

    /** With no source, the module is copied, and delivered as the Promise's dependency. */
    FileSet calling(TerraformModule module, Optional<String> source) throws IOException {
        flags.add("module");
        if (source.isEmpty()) {
            flags.add("copy");
            FileSet copy = module.files();
            copy.paths().forEach(path -> files.add("src/main/resources/module/" + path, copy.bytes(path)));
            addClass("Dependency", render("Dependency.java"));
        }
        StringBuilder calls = new StringBuilder();
        Map<String, Value> example = new LinkedHashMap<>();
        for (TerraformModule.Variable variable : module.variables()) {
            calls.append(call(
                    inputMethod(variable),
                    variable.name(),
                    variable.secret()
                            ? Value.pathOf("spec", variable.name(), "secretRef")
                            : Value.pathOf("spec", variable.name())));
            if (variable.secret()) {
                flags.add("secrets");
            }
            if (variable.required()) {
                example.put(
                        variable.name(),
                        (variable.secret() ? SECRET_REFERENCE : new TerraformType(variable.type())).example());
            }
        }
        module.sensitiveByOutput()
                .forEach((output, sensitive) -> calls.append(call(sensitive ? "sensitiveOutput" : "output", output)));
        values.put("source", JavaText.literal(source.orElse("./modules/" + name)));
        values.put("calls", calls.toString());
        addClass("Spec", SpecSource.of(packageName, classPrefix + "Spec", module.variables()));
        addClass("Pipeline", render("ModulePipeline.java"));
        addClass("Outputs", render("Outputs.java"));
        return finish(example);
    }

    private static String inputMethod(TerraformModule.Variable variable) {
        if (variable.secret()) {
            return variable.required() ? "secretInput" : "optionalSecretInput";
        }
        return variable.required() ? "input" : "optionalInput";
    }

    private static String call(String method, String... arguments) {
        return Stream.of(arguments)
                .map(JavaText::literal)
                .collect(Collectors.joining(", ", "\n            ." + method + "(", ")"));
    }

    private FileSet finish(Map<String, ?> exampleSpec) {
        addClass("Promise", render("Promise.java"));
        Value request = Value.emptyMap()
                .with("apiVersion", apiVersion)
                .with("kind", kind)
                .with("metadata.name", "example")
                .with("metadata.namespace", "default")
                .with("spec", exampleSpec);
        return files.add(path("test", "PipelineTest"), render("PipelineTest.java"))
                .add(
                        "example-request.yaml",
                        (flags.contains("module") ? PLACEHOLDERS : "")
                                + Yaml.standard().write(request))
                .add("pom.xml", render("pom.xml"))
                .add("README.md", render("README.md"))
                .add(".gitignore", "target/\n")
                .build();
    }

    private void addClass(String suffix, String source) {
        files.add(path("main", suffix), source);
    }

    private String path(String sourceSet, String suffix) {
        return "src/" + sourceSet + "/java/" + packageName.replace('.', '/') + "/" + classPrefix + suffix + ".java";
    }

    private String render(String template) {
        try (InputStream in = Project.class.getResourceAsStream(template + ".template")) {
            String text = CONDITIONAL
                    .matcher(new String(in.readAllBytes(), UTF_8))
                    .replaceAll(line -> flags.contains(line.group(1)) ? Matcher.quoteReplacement(line.group(2)) : "");
            return PLACEHOLDER
                    .matcher(text)
                    .replaceAll(key -> Matcher.quoteReplacement(requireNonNull(values.get(key.group(1)))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.waybill.terraform.internal.manifest;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.internal.manifest.ManifestObjects.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads tf-controller's variables. Later wins: {@code values}, {@code vars}, {@code varsFrom}, {@code tfVarsFiles}. */
final class TfControllerVariables {
    private static final String TEMPLATE_START = "${{";
    private static final Pattern LOOKUP = Pattern.compile("\\$\\{\\{\\s*\\.(\\w+)\\.(\\w+)((?:\\.\\w+)*+)\\s*}}");

    private final Fields fields;
    private final ManifestSpec spec;

    TfControllerVariables(Fields fields, ManifestSpec spec) {
        this.fields = fields;
        this.spec = spec;
    }

    void read() {
        readValues();
        fields.objects("vars").forEach(this::readVar);
        fields.objects("varsFrom").forEach(this::readVarsFrom);
        spec.variableFiles = fields.read(
                        "tfVarsFiles",
                        list -> list.asList().stream()
                                .map(TfControllerReader::sourcePath)
                                .toList())
                .orElse(List.of());
    }

    /** Reads a list of {@code name} or {@code name:newName} as a map from each new name to the old. */
    static Map<String, String> renamings(Value list) {
        Map<String, String> names = new LinkedHashMap<>();
        for (Value entry : list.asList()) {
            String[] parts = entry.asString().split(":", -1);
            if (parts.length > 2 || List.of(parts).contains("")) {
                throw entry.invalid("must be NAME or NAME:NEW_NAME");
            }
            names.put(parts[parts.length - 1], parts[0]);
        }
        return names;
    }

    private void readVar(Fields variable) {
        String name = variable.requiredString("name");
        Value literal = variable.value("value").orElse(Value.NULL);
        spec.hasVariableThatUpstreamIgnores |= variable.has("valueFrom");
        spec.variables.add(ManifestEnvironment.readValue(variable, spec, "vars", name, literal));
    }

    private void readVarsFrom(Fields from) {
        String kind = ManifestSpec.oneOf(from, "kind", ManifestObjects.SECRET, ManifestObjects.CONFIG_MAP);
        Reference reference = spec.reference(kind, from, "varsFrom");
        Map<String, String> keys =
                from.read("varsKeys", TfControllerVariables::renamings).orElse(Map.of());
        spec.variables.add(objects -> {
            Inputs entries = objects.entries(reference);
            if (keys.isEmpty()) {
                return Optional.of(entries);
            }
            Inputs.Builder chosen = Inputs.builder();
            keys.forEach((variable, key) -> {
                if (entries.names().contains(key)) {
                    chosen.put(variable, ManifestObjects.textOf(entries, key));
                } else if (kind.equals(ManifestObjects.SECRET)) {
                    chosen.put(variable, ""); // As tf-controller has it; a ConfigMap's missing key is skipped.
                }
            });
            return Optional.of(chosen.build()).filter(inputs -> !inputs.isEmpty());
        });
    }

    private void readValues() {
        Map<String, Reference> secrets = new HashMap<>();
        for (Fields input : fields.objects("readInputsFromSecrets")) {
            secrets.put(
                    input.requiredString("as"), spec.reference(ManifestObjects.SECRET, input, "readInputsFromSecrets"));
        }
        if (!secrets.isEmpty() && !fields.has("values")) {
            fields.refuse(
                    "readInputsFromSecrets", "without values it could only serve main.tf.tpl, which is not rendered");
        }
        fields.read("values", values -> render(values, text -> checked(text, secrets.keySet())))
                .ifPresent(values -> spec.variables.add(objects -> Optional.of(resolve(values, secrets, objects))));
    }

    private static String checked(Value text, Set<String> aliases) {
        boolean known = LOOKUP.matcher(text.asString()).results().allMatch(match -> aliases.contains(match.group(1)));
        if (!known || LOOKUP.matcher(text.asString()).replaceAll("").contains(TEMPLATE_START)) {
            throw text.invalid("has a template other than ${{ .ALIAS.KEY }} with an alias from readInputsFromSecrets");
        }
        return text.asString();
    }

    private static Inputs resolve(Value values, Map<String, Reference> secrets, ManifestObjects objects) {
        List<Output> used = new ArrayList<>();
        Value rendered = render(
                values,
                text -> LOOKUP.matcher(text.asString()).replaceAll(match -> {
                    Reference secret = requireNonNull(secrets.get(match.group(1)));
                    Optional<Output> input =
                            OutputsTarget.decode(objects.entries(secret)).find(match.group(2));
                    input.ifPresent(used::add);
                    Value found = input.flatMap(output ->
                                    Value.of(Map.of("key", output.reveal())).find("key" + match.group(3)))
                            .filter(value -> !value.isMap() && !value.isList())
                            .orElseThrow(() -> new InvalidInputException(secret + ", which " + secret.field()
                                    + " names, has no string, number or boolean for " + match.group()));
                    return Matcher.quoteReplacement(found.isString() ? found.asString() : found.toJson());
                }));
        Inputs.Builder inputs = Inputs.builder();
        return (used.stream().anyMatch(Output::isSensitive)
                        ? inputs.putSensitive("values", rendered)
                        : inputs.put("values", rendered))
                .build();
    }

    private static Value render(Value value, Function<Value, String> strings) {
        if (value.isString()) {
            return Value.of(strings.apply(value));
        }
        if (value.isList()) {
            return Value.of(
                    value.asList().stream().map(item -> render(item, strings)).toList());
        }
        if (!value.isMap()) {
            return value;
        }
        Map<String, Value> entries = new LinkedHashMap<>(value.asMap());
        entries.replaceAll((key, entry) -> render(entry, strings));
        return Value.of(entries);
    }
}

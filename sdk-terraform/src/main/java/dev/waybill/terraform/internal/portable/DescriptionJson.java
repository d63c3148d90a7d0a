package dev.waybill.terraform.internal.portable;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.terraform.BackendChange;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.Hooks;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.description.UnitDescription.Variables;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A {@link UnitDescription} as JSON, with its secrets in clear and marked as such. Each field is named as its component. */
public final class DescriptionJson {
    private DescriptionJson() {}

    public static Value write(UnitDescription unit) {
        return Value.emptyMap()
                .with("name", unit.name())
                .with("path", unit.path())
                .with("version", unit.version().orElse(null))
                .with("backend", write(unit.backend()))
                .with("onBackendChange", unit.onBackendChange())
                .with("workspace", unit.workspace())
                .with(
                        "variables",
                        unit.variables().stream().map(DescriptionJson::write).toList())
                .with("environment", write(unit.environment()))
                .with("cliConfig", unit.cliConfig().map(Secret::reveal).orElse(null))
                .with("targets", unit.targets())
                .with("notInputs", unit.notInputs())
                .with("parallelism", unit.parallelism())
                .with("lockTimeout", unit.lockTimeout().toString())
                .with("upgrade", unit.upgrade())
                .with("lockToForce", unit.lockToForce().orElse(null))
                .with("hooks", unit.hooks().reveal());
    }

    public static UnitDescription read(Value json) {
        return new UnitDescription(
                json.get("name").asString(),
                json.get("path").asString(),
                json.find("version").map(Value::asString),
                backend(json.get("backend")),
                backendChange(json.get("onBackendChange")),
                json.get("workspace").asString(),
                json.get("variables").asList().stream()
                        .map(layer ->
                                new Variables(layer.find("file").map(Value::asString), inputs(layer.get("values"))))
                        .toList(),
                inputs(json.get("environment")),
                json.find("cliConfig").map(text -> Secret.of(text.asString())),
                json.get("targets").asStringList(),
                json.get("notInputs").asStringList(),
                json.get("parallelism").asInt(),
                Duration.parse(json.get("lockTimeout").asString()),
                json.get("upgrade").asBoolean(),
                json.find("lockToForce").map(Value::asString),
                Hooks.of(json.get("hooks")));
    }

    /** The same with one more plain environment variable, which gives every plan of the unit another id. */
    public static Value withEnvironment(Value json, String name, String value) {
        Inputs environment = inputs(json.get("environment"));
        return json.with(
                "environment",
                write(Inputs.builder().putAll(environment).put(name, value).build()));
    }

    private static Value write(Variables layer) {
        return Value.emptyMap().with("file", layer.file().orElse(null)).with("values", write(layer.values()));
    }

    private static Value write(Inputs inputs) {
        return Value.of(inputs.names().stream()
                .map(name -> Map.of("name", name, "value", inputs.reveal(name), "sensitive", inputs.isSensitive(name)))
                .toList());
    }

    private static Inputs inputs(Value json) {
        Inputs.Builder inputs = Inputs.builder();
        for (Value input : json.asList()) {
            if (input.get("sensitive").asBoolean()) {
                inputs.putSensitive(input.get("name").asString(), input.get("value"));
            } else {
                inputs.put(input.get("name").asString(), input.get("value"));
            }
        }
        return inputs.build();
    }

    private static Value write(BackendBlock backend) {
        List<Value> settings = backend.settings().entrySet().stream()
                .map(setting -> writeSetting(setting.getValue()).with("name", setting.getKey()))
                .toList();
        return Value.emptyMap()
                .with("type", backend.type())
                .with("customText", backend.customText())
                .with("settings", settings)
                .with("yieldsToModule", backend.yieldsToModule());
    }

    private static Value writeSetting(Object setting) {
        if (setting instanceof BackendBlock.Unparsed unparsed) {
            return writeSetting(unparsed.text()).with("unparsed", true);
        }
        return setting instanceof Secret secret
                ? Value.emptyMap().with("secret", secret.reveal())
                : Value.emptyMap().with("value", setting);
    }

    private static BackendBlock backend(Value json) {
        Map<String, Object> settings = new LinkedHashMap<>();
        json.get("settings")
                .asList()
                .forEach(setting -> settings.put(setting.get("name").asString(), setting(setting)));
        return new BackendBlock(
                json.get("type").asString(),
                json.find("customText").map(Value::asString).orElse(null),
                settings,
                json.get("yieldsToModule").asBoolean());
    }

    private static Object setting(Value json) {
        boolean unparsed = json.has("unparsed");
        Object content = json.has("secret")
                ? Secret.of(json.get("secret").asString())
                : unparsed ? json.get("value").asString() : json.get("value");
        return unparsed ? new BackendBlock.Unparsed(content) : content;
    }

    private static BackendChange backendChange(Value json) {
        return Stream.of(BackendChange.REFUSE, BackendChange.COPY_STATE, BackendChange.START_EMPTY)
                .filter(choice -> Value.of(choice).equals(json))
                .findFirst()
                .orElseThrow(() -> json.invalid("is not a choice that this release knows"));
    }
}

package dev.waybill.terraform;

import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.internal.cli.Fingerprint;
import java.nio.file.PathMatcher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Everything that a {@link CliUnit} was built with. */
record CliSettings(
        String name,
        Source source,
        String path,
        Optional<String> version,
        Backend backend,
        BackendChange onBackendChange,
        String workspace,
        List<Variables> variables,
        Inputs environment,
        Optional<Secret> cliConfig,
        List<String> targets,
        List<PathMatcher> notInputs,
        int parallelism,
        Duration lockTimeout,
        boolean upgrade) {

    static final String DEFAULT_WORKSPACE = "default";

    /** One layer of variables: a file of the source, or else values. */
    record Variables(Optional<String> file, Inputs values) {
        static Variables of(Inputs values) {
            return new Variables(Optional.empty(), values);
        }
    }

    /** The layers for one request, weakest first. */
    List<Variables> variablesWith(Inputs inputs) {
        List<Variables> layers = new ArrayList<>(variables);
        layers.add(Variables.of(inputs));
        return layers;
    }

    List<String> variableFiles() {
        return variables.stream().flatMap(layer -> layer.file().stream()).toList();
    }

    Map<String, String> revealedEnvironment() {
        return Value.of(revealed(environment)).asStringMap();
    }

    /** Changes with anything that decides which state a command reaches. */
    String accessDigest() {
        return Fingerprint.of(
                path,
                version.orElse(""),
                backend.overrideFile(),
                backend.configFile(),
                workspace,
                revealed(environment),
                variableFiles(),
                cliConfig.map(Secret::reveal).orElse(""));
    }

    /** Changes with any setting that bears on a plan. */
    String digestWith(Inputs inputs) {
        List<?> layers = variablesWith(inputs).stream()
                .map(layer -> List.of(layer.file().orElse(""), revealed(layer.values())))
                .toList();
        return Fingerprint.of(accessDigest(), layers, targets, upgrade);
    }

    /** The secrets that a module can read as variables, and so repeat in an output. */
    List<String> secretVariables(Inputs inputs) {
        Stream<String> fromEnvironment = environment.names().stream()
                .filter(variable -> variable.startsWith("TF_VAR_") && environment.isSensitive(variable))
                .map(variable -> environment.reveal(variable).asString());
        return Stream.concat(
                        fromEnvironment, variablesWith(inputs).stream().flatMap(layer -> secretsIn(layer.values())))
                .toList();
    }

    List<String> secrets(Inputs inputs) {
        List<String> secrets = new ArrayList<>(secretVariables(inputs));
        secretsIn(environment).forEach(secrets::add);
        secrets.addAll(backend.secrets());
        cliConfig.ifPresent(text -> secrets.add(text.reveal()));
        return secrets;
    }

    static Map<String, Value> revealed(Inputs inputs) {
        Map<String, Value> values = new TreeMap<>();
        inputs.names().forEach(variable -> values.put(variable, inputs.reveal(variable)));
        return values;
    }

    private static Stream<String> secretsIn(Inputs inputs) {
        return inputs.names().stream()
                .filter(inputs::isSensitive)
                .map(inputs::reveal)
                .flatMap(Masker::leaves);
    }
}

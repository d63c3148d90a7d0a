package dev.waybill.terraform.internal.description;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Masker;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.BackendChange;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.hcl.EncodedForms;
import java.nio.file.FileSystems;
import java.nio.file.PathMatcher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Everything that it takes to run a unit, apart from its source. It is plain data, in which every reference has been
 * looked up, so it holds secrets and can be run anywhere.
 *
 * @param notInputs globs for the files that have no bearing on a plan's id
 * @param parallelism zero if Terraform decides
 * @param lockToForce the id of a lock that a person has said to break
 */
public record UnitDescription(
        String name,
        String path,
        Optional<String> version,
        BackendBlock backend,
        BackendChange onBackendChange,
        String workspace,
        List<Variables> variables,
        Inputs environment,
        Optional<Secret> cliConfig,
        List<String> targets,
        List<String> notInputs,
        int parallelism,
        Duration lockTimeout,
        boolean upgrade,
        Optional<String> lockToForce,
        Hooks hooks) {

    public static final String DEFAULT_WORKSPACE = "default";

    /** One layer of variables: a file of the source, or else values. */
    public record Variables(Optional<String> file, Inputs values) {
        public static Variables ofFile(String path) {
            return new Variables(Optional.of(withinSource(path)), Inputs.empty());
        }

        /** Adds values as the strongest layer, which takes in the one before it unless that is a file. */
        public static void append(List<Variables> layers, Inputs values) {
            Inputs.Builder merged = Inputs.builder();
            int last = layers.size() - 1;
            if (last >= 0 && layers.get(last).file().isEmpty()) {
                merged.putAll(layers.remove(last).values());
            }
            layers.add(new Variables(Optional.empty(), merged.putAll(values).build()));
        }
    }

    /** Returns the text if Terraform cannot take it for an option; {@code what} names it in the refusal. */
    public static String argument(String text, String what) {
        if (text.isBlank() || text.startsWith("-") || text.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidInputException(Text.quote(text) + " is not a valid " + what
                    + ": it must have some text, no control characters and no leading '-'.");
        }
        return text;
    }

    /** The path, cleaned, if it stays inside the source. */
    public static String withinSource(String path) {
        String clean = SlashPaths.clean(path);
        if (clean.startsWith("/") || (clean + "/").startsWith("../") || clean.contains("\0")) {
            throw new InvalidInputException(
                    "The path " + Text.quote(path) + " leads out of the source. Give one relative to its top.");
        }
        return clean;
    }

    public static PathMatcher matcherOf(String glob) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + glob);
        } catch (PatternSyntaxException e) {
            throw new InvalidInputException(Text.quote(glob) + " is not a valid glob: " + e.getDescription(), e);
        }
    }

    public boolean isInDefaultWorkspace() {
        return workspace.equals(DEFAULT_WORKSPACE);
    }

    /** The layers for one request, weakest first. */
    public List<Variables> variablesWith(Inputs inputs) {
        List<Variables> layers = new ArrayList<>(variables);
        layers.add(new Variables(Optional.empty(), inputs));
        return layers;
    }

    public List<String> variableFiles() {
        return variables.stream().flatMap(layer -> layer.file().stream()).toList();
    }

    /** Changes with anything that decides which state a command reaches. */
    public String accessDigest() {
        String digest = Fingerprint.of(
                path,
                version.orElse(""),
                backend.overrideFile(),
                backend.configFile(),
                workspace,
                revealed(environment),
                variableFiles(),
                cliConfig.map(Secret::reveal).orElse(""));
        return hooks.taskEnvironment().isEmpty()
                ? digest
                : Fingerprint.of(digest, Hooks.mapValues(hooks.taskEnvironment(), UnitDescription::revealed));
    }

    /** Changes with any setting that bears on a plan. */
    public String digestWith(Inputs inputs) {
        List<?> layers = variablesWith(inputs).stream()
                .map(layer -> List.of(layer.file().orElse(""), revealed(layer.values())))
                .toList();
        String digest = Fingerprint.of(accessDigest(), layers, targets, upgrade);
        // A unit without hooks keeps the digest under which its plan may be held.
        return hooks.bearingOnPlans().isEmpty() ? digest : Fingerprint.of(digest, hooks.bearingOnPlans());
    }

    /** The secrets that a module can read as variables, and so repeat in an output. */
    public List<String> secretVariables(Inputs inputs) {
        Stream<String> fromEnvironment = environments()
                .flatMap(set -> set.names().stream()
                        .filter(variable -> variable.startsWith("TF_VAR_") && set.isSensitive(variable))
                        .map(variable -> set.reveal(variable).asString()));
        return Stream.concat(
                        fromEnvironment, variablesWith(inputs).stream().flatMap(layer -> secretsIn(layer.values())))
                .toList();
    }

    public List<String> secrets(Inputs inputs) {
        List<String> secrets = new ArrayList<>(secretVariables(inputs));
        secrets.addAll(secrets.stream().flatMap(EncodedForms::of).toList());
        environments().flatMap(UnitDescription::secretsIn).forEach(secrets::add);
        hooks.secrets().forEach(secrets::add);
        secrets.addAll(backend.secrets());
        cliConfig.ifPresent(text -> secrets.add(text.reveal()));
        return secrets;
    }

    private Stream<Inputs> environments() {
        return Stream.concat(Stream.of(environment), hooks.taskEnvironment().values().stream());
    }

    public static Map<String, Value> revealed(Inputs inputs) {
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

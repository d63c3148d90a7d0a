package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Resource;
import dev.waybill.terraform.internal.hcl.Hcl;
import dev.waybill.terraform.internal.request.RequestNames;
import dev.waybill.terraform.internal.request.SecretMarker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Calls one Terraform module for each request, with inputs from the request.
 *
 * <pre>{@code
 * Pipeline pipeline = ModulePipeline.builder("../modules/database")
 *         .selector("workspace", "spec.team").input("size", "spec.size").output("host").build();
 * }</pre>
 *
 * <p>It writes one file. That file, the call and the outputs are named after the Promise, the pipeline and the request,
 * so any number of requests can share a root. Under another Promise's or pipeline's name a request is a new one. A
 * request's text reaches the module as text, and is never evaluated. It runs in a flow and inside Kratix alike. Immutable.
 *
 * @since 0.2
 */
public final class ModulePipeline implements Pipeline {
    private record Input(String path, boolean optional, boolean secret) {}

    private final String source;
    private final Map<String, Value> constants;
    private final Map<String, Input> inputs;
    private final Map<String, String> selectors;
    private final Map<String, Boolean> sensitiveByOutput;

    private ModulePipeline(Builder builder) {
        source = builder.source;
        constants = new TreeMap<>(builder.constants);
        inputs = new TreeMap<>(builder.inputs);
        selectors = new TreeMap<>(builder.selectors);
        sensitiveByOutput = new TreeMap<>(builder.sensitiveByOutput);
    }

    /** Starts a pipeline for any module source. A local path is relative to the destination's directory. */
    public static Builder builder(String source) {
        return new Builder(source);
    }

    /**
     * {@inheritDoc}
     *
     * @throws InvalidInputException naming the field, if the request lacks one that is needed
     */
    @Override
    public void run(KratixSdk sdk) {
        if (sdk.isDeleteAction()) {
            return;
        }

        Resource request = sdk.readResourceInput();
        RequestNames names = namesOf(request, sdk.promiseName(), sdk.pipelineName());
        String configuration = configuration(request, names).toJson();
        if (!selectors.isEmpty()) {
            Map<String, String> labels = new TreeMap<>(selectors);
            labels.replaceAll((label, path) -> text(request, path));
            sdk.writeDestinationSelectors(List.of(DestinationSelector.of(labels)));
        }
        sdk.writeOutput(names.file(), configuration);
    }

    /**
     * For a later pipeline inside Kratix: this request's outputs among its workspace's, under the names that were asked for.
     *
     * @param pipeline the name of the pipeline that ran this one
     */
    public Outputs ownOutputs(KratixSdk sdk, String pipeline, Outputs ofTheWorkspace) {
        RequestNames names = namesOf(sdk.readResourceInput(), sdk.promiseName(), pipeline);
        return Outputs.of(sensitiveByOutput.keySet().stream()
                .flatMap(name -> ofTheWorkspace.find(names.prefix() + name).stream())
                .map(names::withoutPrefix)
                .toList());
    }

    private static RequestNames namesOf(Resource request, String promise, String pipeline) {
        if (promise.isEmpty() || pipeline.isEmpty()) {
            throw new InvalidInputException("A ModulePipeline names its work after the Promise and the pipeline."
                    + " Set KRATIX_PROMISE_NAME and KRATIX_PIPELINE_NAME.");
        }
        return new RequestNames(
                promise,
                pipeline,
                request.getNamespace().isEmpty() ? "default" : request.getNamespace(),
                text(request, "metadata.name"));
    }

    private TerraformConfiguration configuration(Resource request, RequestNames names) {
        TerraformConfiguration.Builder file = TerraformConfiguration.builder();
        Map<String, Object> arguments = new TreeMap<>(constants);
        inputs.forEach((name, input) -> {
            if (!input.optional() || request.getValue("").find(input.path()).isPresent()) {
                arguments.put(
                        name,
                        input.secret()
                                ? declareSecret(file, names, name, text(request, input.path()))
                                : present(request, input.path()));
            }
        });
        file.module(names.module(), source, Block.of(arguments));
        sensitiveByOutput.forEach((name, sensitive) -> file.output(
                names.prefix() + name,
                Expression.reference("module", names.module(), name),
                sensitive ? Block.of(Map.of("sensitive", true)) : Block.empty()));
        return file.build();
    }

    private static Expression declareSecret(
            TerraformConfiguration.Builder file, RequestNames names, String input, String reference) {
        String variable = names.variable(input, reference);
        SecretMarker marker = new SecretMarker(names.promise(), names.namespace(), names.request(), reference);
        file.variable(variable, Block.of(Map.of("sensitive", true, "description", marker.description())));
        return Expression.reference("var", variable);
    }

    private static Value present(Resource request, String path) {
        Value value = request.getValue(path);
        if (value.isNull()) {
            throw value.invalid("has no value");
        }
        return value;
    }

    private static String text(Resource request, String path) {
        Value value = request.getValue(path);
        if (value.asString().isEmpty()) {
            throw value.invalid("is empty");
        }
        return value.asString();
    }

    /**
     * Describes the call. Paths are those of {@link Value}, from the top of the request. Each method throws {@link
     * InvalidInputException} for a name that is not valid or is given twice. Not thread-safe.
     */
    public static final class Builder {
        private static final Set<String> RESERVED =
                Set.of("source", "version", "providers", "count", "for_each", "depends_on", "lifecycle", "locals");

        private final String source;
        private final Map<String, Value> constants = new LinkedHashMap<>();
        private final Map<String, Input> inputs = new LinkedHashMap<>();
        private final Map<String, String> selectors = new LinkedHashMap<>();
        private final Map<String, Boolean> sensitiveByOutput = new LinkedHashMap<>();

        private Builder(String source) {
            if (source.isBlank()) {
                throw new InvalidInputException("A module's source is blank. Give one such as ../modules/database.");
            }
            this.source = source;
        }

        /** Constrains a registry module's version, as in {@code ~> 2.1}. */
        public Builder version(String constraint) {
            constants.put("version", Value.of(requireNonNull(constraint, "constraint")));
            return this;
        }

        /** Sends the request to a destination whose label has the text at this path. */
        public Builder selector(String label, String path) {
            return once(selectors, "selector", requireNonNull(label, "label"), checked(path));
        }

        /** Sets an input to what is at this path, of any type. A request without it is refused. */
        public Builder input(String name, String path) {
            return once(inputs, "input", free(name), new Input(checked(path), false, false));
        }

        /** Like {@link #input}, but a request without it gets the module's default. */
        public Builder optionalInput(String name, String path) {
            return once(inputs, "input", free(name), new Input(checked(path), true, false));
        }

        /**
         * Sets an input to a secret, to which the text at this path refers. The file holds that reference and a
         * sensitive variable. A flow sets the variable; inside Kratix you do.
         */
        public Builder secretInput(String name, String path) {
            return once(inputs, "input", free(name), new Input(checked(path), false, true));
        }

        /** Like {@link #secretInput}, but a request without it gets the module's default. */
        public Builder optionalSecretInput(String name, String path) {
            return once(inputs, "input", free(name), new Input(checked(path), true, true));
        }

        /** Sets an input to the same for every request: anything that {@link Value#of} takes. */
        public Builder constant(String name, @Nullable Object value) {
            return once(constants, "input", free(name), Value.of(value));
        }

        /** Returns one of the module's outputs to the requester, under the same name. */
        public Builder output(String name) {
            return once(sensitiveByOutput, "output", Hcl.checkIdentifier(name, "an output"), false);
        }

        /** Like {@link #output}, for one that is sensitive. */
        public Builder sensitiveOutput(String name) {
            return once(sensitiveByOutput, "output", Hcl.checkIdentifier(name, "an output"), true);
        }

        /** Makes the pipeline. The builder can be used again. */
        public ModulePipeline build() {
            return new ModulePipeline(this);
        }

        private String free(String input) {
            if (RESERVED.contains(Hcl.checkIdentifier(input, "an input"))) {
                throw new InvalidInputException(
                        Text.quote(input) + " cannot be an input: Terraform reserves it in a module's call.");
            }
            if (inputs.containsKey(input) || constants.containsKey(input)) {
                throw twice("input", input);
            }
            return input;
        }

        private <T> Builder once(Map<String, T> settings, String what, String name, T setting) {
            if (settings.putIfAbsent(name, setting) != null) {
                throw twice(what, name);
            }
            return this;
        }

        private static InvalidInputException twice(String what, String name) {
            return new InvalidInputException("The " + what + " " + Text.quote(name) + " is given twice. Keep one.");
        }

        /** Parses the path now, so that a mistake in it is not blamed on a request. */
        private static String checked(String path) {
            if (Value.emptyMap().has(path)) {
                throw new InvalidInputException("The path is empty. Name a field, such as spec.size.");
            }
            return path;
        }
    }
}

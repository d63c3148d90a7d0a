package dev.waybill.promise;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.LabelSyntax;
import dev.waybill.core.internal.Text;
import dev.waybill.schema.RequestSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A Kratix Promise, made from the record that its pipelines bind requests to. Immutable.
 *
 * <pre>{@code
 * Promise.builder("database")
 *         .api("platform.example.com", "Database", DatabaseSpec.class)
 *         .image("database-pipeline:1.0")
 *         .resourceConfigure(PromiseStep.of("configure", DatabasePipeline.class))
 *         .build()
 *         .writeTo(Path.of("target/promise.yaml"));
 * }</pre>
 *
 * @since 0.2
 */
public final class Promise {
    static final String API_VERSION = "platform.kratix.io/v1alpha1";

    private final Value manifest;
    private final RequestSchema schema;

    private Promise(Value manifest) {
        this.manifest = manifest;
        this.schema = RequestSchema.fromManifest(manifest);
    }

    /** Begins describing the Promise of this name. It needs an API, an image and a step that configures a request. */
    public static Builder builder(String name) {
        return new Builder(Names.label("The Promise's name", name));
    }

    /** The whole Promise. Its CRD is at {@code spec.api}. */
    public Value manifest() {
        return manifest;
    }

    /** Its API, to check requests where there is no cluster. */
    public RequestSchema schema() {
        return schema;
    }

    /** Writes the manifest as YAML, making the file's directories. The same Promise gives the same bytes. */
    public void writeTo(Path file) {
        Disk.writeAtomically(file, Yaml.standard().write(manifest).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "Promise " + manifest.get("metadata.name").asString();
    }

    /** Describes a Promise. Each setter throws {@link InvalidInputException} for a bad value. Not thread-safe. */
    public static final class Builder {
        private final String name;
        private final Map<String, String> selectors = new TreeMap<>();
        private final Map<String, List<PromiseStep>> workflows = new TreeMap<>();
        private String group = "";
        private String kind = "";
        private String version = "v1alpha1";
        private String plural = "";
        private String image = "";
        private @Nullable RecordSchema spec;

        private Builder(String name) {
            this.name = name;
        }

        /**
         * The requests' group and kind, and the record that their {@code spec} is bound to. Its components may have
         * the types that {@link Value#as} lists, except classes and {@code Secret}, and the annotations of {@link
         * dev.waybill.schema}.
         */
        public Builder api(String group, String kind, Class<? extends Record> spec) {
            this.group = Names.group(group);
            this.kind = Names.kind(kind);
            this.spec = new RecordSchema(spec);
            return this;
        }

        /** The API's version; {@code v1alpha1} by default. */
        public Builder version(String version) {
            this.version = Names.label("The version", version);
            return this;
        }

        /** The kind's plural in lower case; by default the regular English one. */
        public Builder plural(String plural) {
            this.plural = Names.label("The plural", plural);
            return this;
        }

        /** The image of every step. */
        public Builder image(String image) {
            if (!image.matches("\\S+")) {
                throw new InvalidInputException(
                        Text.quote(image) + " is no image; give one such as database-pipeline:1.0");
            }
            this.image = image;
            return this;
        }

        /** A label that every destination of this Promise must have. It wins over a pipeline's selector. */
        public Builder selector(String key, String value) {
            LabelSyntax.check(Map.of(key, value));
            selectors.put(key, value);
            return this;
        }

        /** Adds a step for a request that was created or changed. Steps run in the order given. */
        public Builder resourceConfigure(PromiseStep step) {
            return add("resource.configure", step);
        }

        /** The one step for a request that is being deleted. */
        public Builder resourceDelete(PromiseStep step) {
            return add("resource.delete", step);
        }

        /** Adds a step for the Promise itself, whose output reaches every matching destination. */
        public Builder promiseConfigure(PromiseStep step) {
            return add("promise.configure", step);
        }

        /** The one step for the Promise's deletion. */
        public Builder promiseDelete(PromiseStep step) {
            return add("promise.delete", step);
        }

        /** Makes the Promise. The builder stays usable. */
        public Promise build() {
            if (spec == null || image.isEmpty() || !workflows.containsKey("resource.configure")) {
                throw new InvalidInputException(
                        "The Promise " + name + " needs an api, an image and a resourceConfigure step");
            }
            Api api = new Api(group, version, kind, plural.isEmpty() ? Api.pluralOf(kind) : plural);
            Value manifest = Value.emptyMap()
                    .with("apiVersion", API_VERSION)
                    .with("kind", "Promise")
                    .with("metadata.name", name)
                    .with("spec.api", api.crd(spec.schema(), spec.columns()));
            if (!selectors.isEmpty()) {
                manifest = manifest.with("spec.destinationSelectors[0].matchLabels", selectors);
            }
            for (Map.Entry<String, List<PromiseStep>> workflow : workflows.entrySet()) {
                manifest = manifest.with(
                        "spec.workflows." + workflow.getKey(),
                        workflow.getValue().stream()
                                .map(step -> step.toManifest(image))
                                .toList());
            }
            return new Promise(manifest);
        }

        private Builder add(String workflow, PromiseStep step) {
            List<PromiseStep> steps = workflows.getOrDefault(workflow, List.of());
            if (steps.stream().anyMatch(other -> other.name().equals(step.name()))) {
                throw new InvalidInputException(
                        "The " + workflow + " workflow has two steps named " + step.name() + "; rename one");
            }
            if (workflow.endsWith("delete") && !steps.isEmpty()) {
                throw new InvalidInputException(
                        "Kratix runs only one step in the " + workflow + " workflow; join them");
            }
            workflows.computeIfAbsent(workflow, unused -> new ArrayList<>()).add(step);
            return this;
        }
    }
}

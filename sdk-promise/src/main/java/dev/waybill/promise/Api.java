package dev.waybill.promise;

import dev.waybill.core.Value;
import dev.waybill.pipeline.Resource;
import dev.waybill.schema.RequestSchema;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The names under which a request's type is served. */
record Api(String group, String version, String kind, String plural) {
    /** Kratix shows these only for an API that has no columns of its own. */
    private static final List<Value> KRATIX_COLUMNS = List.of(
            column("message", "string", ".status.message"),
            column("status", "string", ".status.conditions[?(@.type==\"Reconciled\")].message"));

    static Value column(String heading, String type, String jsonPath) {
        return Value.emptyMap().with("name", heading).with("type", type).with("jsonPath", jsonPath);
    }

    /** Refuses a value that a field with this schema would refuse. */
    static void check(Value schema, Value value) {
        Value request = Value.emptyMap()
                .with("apiVersion", "waybill.dev/v1")
                .with("kind", "The")
                .with("metadata.name", "default")
                .with("spec", value);
        RequestSchema.fromManifest(new Api("waybill.dev", "v1", "The", "defaults").crd(schema, List.of()))
                .admit(Resource.of(request));
    }

    static String pluralOf(String kind) {
        String name = kind.toLowerCase(Locale.ROOT);
        if (name.matches(".*[^aeiou]y")) {
            return name.substring(0, name.length() - 1) + "ies";
        }
        return name + (name.matches(".*(s|x|z|ch|sh)") ? "es" : "s");
    }

    /** Kratix adds the status when it installs this. */
    Value crd(Value spec, List<Value> columns) {
        Value root = Value.emptyMap().with("type", "object");
        root = spec.has("required")
                ? root.with("required", List.of("spec")).with("properties.spec", spec)
                : root.with("properties.spec", spec.with("default", Value.emptyMap()));
        Value served =
                Value.emptyMap().with("name", version).with("served", true).with("storage", true);
        served = columns.isEmpty()
                ? served
                : served.with(
                        "additionalPrinterColumns",
                        Stream.concat(columns.stream(), KRATIX_COLUMNS.stream()).toList());
        return Value.emptyMap()
                .with("apiVersion", "apiextensions.k8s.io/v1")
                .with("kind", "CustomResourceDefinition")
                .with("metadata.name", plural + "." + group)
                .with("spec.group", group)
                .with("spec.scope", "Namespaced")
                .with("spec.names.kind", kind)
                .with("spec.names.plural", plural)
                .with("spec.names.singular", kind.toLowerCase(Locale.ROOT))
                .with("spec.versions", List.of(served.with("schema.openAPIV3Schema", root)));
    }
}

package dev.waybill.schema;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.LabelSyntax;
import dev.waybill.core.internal.Text;
import dev.waybill.pipeline.Resource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A Promise's API, which does for a request what the Kubernetes API server does: fills in defaults, and refuses what
 * does not fit. An unknown field is refused, as it is by {@code kubectl apply}. Immutable.
 *
 * @since 0.2
 */
public final class RequestSchema {
    private static final int MOST_PROBLEMS_SHOWN = 20;

    /** The server checks the first three itself, and takes no status from a request. */
    private static final Set<String> NOT_IN_THE_SCHEMA = Set.of("apiVersion", "kind", "metadata", "status");

    private final String kind;
    private final Map<String, Shape> byApiVersion = new LinkedHashMap<>();

    private RequestSchema(Value spec) {
        kind = spec.get("names.kind").asString();
        for (Value version : spec.get("versions").asList()) {
            if (version.get("served").asBoolean()) {
                byApiVersion.put(
                        spec.get("group").asString() + "/" + version.get("name").asString(),
                        new Shape(version.get("schema.openAPIV3Schema")));
            }
        }
    }

    /**
     * Reads the API of a Promise or a CustomResourceDefinition.
     *
     * @throws InvalidInputException if it is neither, or if it has a rule that only a cluster can check: a CEL rule
     *     other than those that {@link Immutable} writes, or a format such as {@code email}
     */
    public static RequestSchema fromManifest(Value promiseOrCrd) {
        Value kind = promiseOrCrd.get("kind");
        return switch (kind.asString()) {
            case "Promise" -> new RequestSchema(promiseOrCrd.get("spec.api.spec"));
            case "CustomResourceDefinition" -> new RequestSchema(promiseOrCrd.get("spec"));
            default -> throw kind.invalid("must be Promise or CustomResourceDefinition");
        };
    }

    /**
     * Checks a new request, and returns it with its defaults. One with no {@code apiVersion} and no {@code kind} gets those of this API, if it
     * serves a single version.
     *
     * @throws InvalidInputException naming each field that is wrong, and never its content
     */
    public Resource admit(Resource request) {
        return admit(request, Optional.empty());
    }

    /** Like {@link #admit(Resource)} for a changed request, which must also keep its immutable fields. */
    public Resource admit(Resource request, Resource previous) {
        return admit(request, Optional.of(previous));
    }

    private Resource admit(Resource request, Optional<Resource> previous) {
        Value object = typed(request.getValue(""));
        Shape shape = byApiVersion.get(object.get("apiVersion").asString());
        if (shape == null) {
            throw object.get("apiVersion").invalid("must be " + String.join(" or ", byApiVersion.keySet()));
        }
        if (!object.get("kind").asString().equals(kind)) {
            throw object.get("kind").invalid("must be " + kind);
        }
        List<String> problems = new ArrayList<>(problemsOfMetadata(request));
        Value body = shape.withDefaults(bodyOf(request));
        shape.check(body, previous.map(old -> shape.withDefaults(bodyOf(old))), problems);
        if (!problems.isEmpty()) {
            throw new InvalidInputException(Text.oneLine(request.toString()) + " does not fit its API: "
                    + String.join("; ", problems.subList(0, Math.min(problems.size(), MOST_PROBLEMS_SHOWN)))
                    + (problems.size() > MOST_PROBLEMS_SHOWN
                            ? "; and " + (problems.size() - MOST_PROBLEMS_SHOWN) + " more"
                            : ""));
        }
        Map<String, Value> admitted = new LinkedHashMap<>(object.asMap());
        admitted.keySet().retainAll(NOT_IN_THE_SCHEMA);
        admitted.putAll(body.asMap());
        return Resource.of(object.with("", admitted));
    }

    private Value typed(Value object) {
        return object.has("apiVersion") || object.has("kind") || byApiVersion.size() != 1
                ? object
                : object.with("apiVersion", byApiVersion.keySet().iterator().next())
                        .with("kind", kind);
    }

    private static Value bodyOf(Resource request) {
        Map<String, Value> body = new LinkedHashMap<>(request.getValue("").asMap());
        body.keySet().removeAll(NOT_IN_THE_SCHEMA);
        return Value.of(body);
    }

    private static List<String> problemsOfMetadata(Resource request) {
        List<String> problems = new ArrayList<>();
        if (!LabelSyntax.isSubdomain(request.getName())) {
            problems.add("metadata.name must be lower-case letters, digits, '-' and '.'");
        }
        if (!request.getNamespace().matches("|[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")) {
            problems.add("metadata.namespace must be at most 63 lower-case letters, digits and '-'");
        }
        try {
            LabelSyntax.check(request.getLabels());
        } catch (InvalidInputException e) {
            problems.add("metadata.labels: " + e.getMessage());
        }
        return problems;
    }

    @Override
    public String toString() {
        return "The API of " + kind;
    }
}

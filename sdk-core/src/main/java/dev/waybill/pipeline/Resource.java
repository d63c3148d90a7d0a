package dev.waybill.pipeline;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The object that a pipeline runs for: a request, or a Promise. Immutable. Paths are those of {@link Value}, and a field
 * of the wrong kind throws an {@link InvalidInputException} that names the file and the field.
 */
public final class Resource {
    private final Value object;

    private Resource(Value object) {
        this.object = object;
    }

    /** Views a Kubernetes object, which must be a map. Null gives an empty object. */
    public static Resource of(Value object) {
        return new Resource(requireMap(object));
    }

    /**
     * A request that comes from no cluster, and so has no kind. The spec is anything that {@link Value#of} takes.
     *
     * @since 0.2
     */
    public static Resource of(String namespace, String name, Object spec) {
        return new Resource(Value.emptyMap()
                .with("metadata.namespace", namespace)
                .with("metadata.name", name)
                .with("spec", spec));
    }

    static Value requireMap(Value value) {
        if (value.isNull()) {
            return value.with("", Map.of());
        }
        if (!value.isMap()) {
            throw value.invalid("must be a map of keys and values");
        }
        return value;
    }

    /**
     * What is at the path, which may be a null that is present. The empty path gives the whole object, and
     * {@code getValue("spec").as(MySpec.class)} binds the spec.
     *
     * @throws InvalidInputException if nothing is there
     */
    public Value getValue(String path) {
        return object.get(path);
    }

    /** What is at the path, or the fallback if that is missing or null. The fallback is as {@link Value#of} takes it. */
    public Value getValue(String path, @Nullable Object fallback) {
        Optional<Value> found = object.find(path);
        return found.isPresent() ? found.get() : Value.of(fallback);
    }

    /** A copy of the live status when the pipeline began, other writers' keys included; empty if there was none. */
    public Status getStatus() {
        return Status.of(getValue("status", null));
    }

    /** Empty when absent. */
    public String getName() {
        return getValue("metadata.name", "").asString();
    }

    /** Empty when absent, as for a Promise. */
    public String getNamespace() {
        return getValue("metadata.namespace", "").asString();
    }

    /** Unmodifiable; empty when absent or null. */
    public Map<String, String> getLabels() {
        return getValue("metadata.labels", Map.of()).asStringMap();
    }

    /** Unmodifiable; empty when absent or null. */
    public Map<String, String> getAnnotations() {
        return getValue("metadata.annotations", Map.of()).asStringMap();
    }

    /** From {@code apiVersion} and {@code kind}. A part that is absent is empty. */
    public GroupVersionKind getGroupVersionKind() {
        String apiVersion = getValue("apiVersion", "").asString();
        int slash = apiVersion.indexOf('/');
        return GroupVersionKind.of(
                apiVersion.substring(0, Math.max(slash, 0)),
                apiVersion.substring(slash + 1),
                getValue("kind", "").asString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Resource resource && object.equals(resource.object);
    }

    @Override
    public int hashCode() {
        return object.hashCode();
    }

    /** The kind and name, and none of the content. */
    @Override
    public String toString() {
        String kind = getGroupVersionKind().kind();
        return (kind.isEmpty() ? "" : kind + " ") + (getNamespace().isEmpty() ? "" : getNamespace() + "/") + getName();
    }
}

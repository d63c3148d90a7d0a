package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a create or an update. Only what was set is sent: a field that no builder method touched keeps its
 * value, or takes the server's default, and one that can be emptied has a {@code clear} method.
 *
 * <p>Options are immutable, and {@code toString} names the fields without their values.
 */
public abstract class Options {
    private final Value attributes;
    private final Value relationships;
    private final List<Secret> secrets;

    /** Takes a snapshot of the builder. */
    protected Options(Builder<?> builder) {
        this.attributes = builder.attributes;
        this.relationships = Value.of(builder.relationships);
        this.secrets = List.copyOf(builder.secrets);
    }

    /** Returns the attributes that will be sent, under the API's keys. Secrets among them are in the clear. */
    public final Value attributes() {
        return attributes;
    }

    /** Returns the relationships that will be sent, under the API's keys. */
    public final Value relationships() {
        return relationships;
    }

    final List<Secret> secrets() {
        return secrets;
    }

    final Value toResource(String type, @Nullable String id) {
        Map<String, Object> resource = new LinkedHashMap<>();
        resource.put("type", type);
        if (id != null) {
            resource.put("id", id);
        }
        resource.put("attributes", attributes);
        if (!relationships.asMap().isEmpty()) {
            resource.put("relationships", relationships);
        }
        return Value.of(resource);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Options options
                && getClass() == options.getClass()
                && attributes.equals(options.attributes)
                && relationships.equals(options.relationships);
    }

    @Override
    public final int hashCode() {
        return 31 * attributes.hashCode() + relationships.hashCode();
    }

    @Override
    public final String toString() {
        List<String> keys = new ArrayList<>(attributes.asMap().keySet());
        keys.addAll(relationships.asMap().keySet());
        return getClass().getSimpleName() + keys;
    }

    /**
     * Collects fields; the last call for a field wins. Not thread-safe.
     *
     * @param <B> the concrete builder
     */
    public abstract static class Builder<B extends Builder<B>> {
        private Value attributes = Value.emptyMap();
        private final Map<String, Object> relationships = new LinkedHashMap<>();
        private final List<Secret> secrets = new ArrayList<>();

        /** Starts with no field set. */
        protected Builder() {}

        /** Sets an attribute that has no method of its own, under the API's key. {@link Value#NULL} clears it. */
        public final B attribute(String key, Value value) {
            return set(Value.pathOf(key), value);
        }

        /** Sets every field that the other options hold, as if by the calls that made them. */
        public final B copy(Options options) {
            options.attributes.asMap().forEach(this::attribute);
            relationships.putAll(options.relationships.asMap());
            secrets.addAll(options.secrets);
            return self();
        }

        /**
         * Sets an attribute, or with keys joined by dots a field nested in one.
         *
         * @param value what {@link Value#of} accepts, an {@code Instant}, a {@code URI}, other options, a {@link
         *     Secret}, which is then kept out of error messages, or a collection of these
         */
        protected final B set(String key, Object value) {
            attributes = attributes.with(key, toJson(present(key, value)));
            return self();
        }

        /** Sends null for an attribute, which empties it. */
        protected final B clear(String key) {
            return set(key, Value.NULL);
        }

        /** Points a to-one relationship at an object. */
        protected final B relate(String key, String type, String id) {
            return relationship(key, identifier(type, present(key, id)));
        }

        /** Makes a to-many relationship hold exactly these objects. */
        protected final B relateAll(String key, String type, Collection<String> ids) {
            return relationship(key, identifiers(type, ids));
        }

        /** Empties a to-one relationship. */
        protected final B unrelate(String key) {
            return relationship(key, Value.NULL);
        }

        /** Makes a to-many relationship hold objects that are created along with their owner. */
        protected final B embed(String key, String type, Collection<? extends Options> objects) {
            objects.forEach(object -> secrets.addAll(object.secrets()));
            return relationship(
                    key,
                    objects.stream()
                            .map(object -> object.toResource(type, null))
                            .toList());
        }

        /** Sets the {@code data} of a relationship that the other methods cannot express. */
        protected final B relationship(String key, Object data) {
            relationships.put(key, Map.of("data", Value.of(data)));
            return self();
        }

        private Object toJson(Object value) {
            if (value instanceof Secret secret) {
                secrets.add(secret);
                return secret.reveal();
            }
            if (value instanceof Options nested) {
                secrets.addAll(nested.secrets());
                return nested.attributes();
            }
            if (value instanceof Collection<?> items) {
                return items.stream().map(this::toJson).toList();
            }
            return value instanceof Instant || value instanceof URI ? value.toString() : value;
        }

        private static <T> T present(String key, @Nullable T value) {
            if (value == null) {
                throw new InvalidInputException("The value for \"" + key + "\" is null. "
                        + "Leave the call out to keep the field, or use its clear method to empty it.");
            }
            return value;
        }

        @SuppressWarnings("unchecked") // B is the subclass itself, by its bound.
        private B self() {
            return (B) this;
        }
    }

    static Value identifier(String type, String id) {
        return Value.emptyMap().with("type", type).with("id", id);
    }

    static List<Value> identifiers(String type, Collection<String> ids) {
        return ids.stream().map(id -> identifier(type, id)).toList();
    }
}

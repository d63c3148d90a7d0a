package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The filters, order and includes of a list, which the server applies. Immutable. Paging is {@link PagedList}'s. */
public abstract class ListOptions {
    private final Map<String, String> parameters;

    /** Takes a snapshot of the builder. */
    protected ListOptions(Builder<?> builder) {
        this.parameters = Collections.unmodifiableMap(new LinkedHashMap<>(builder.parameters));
    }

    /** Returns the query parameters that will be sent, before escaping. */
    public final Map<String, String> parameters() {
        return parameters;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ListOptions options
                && getClass() == options.getClass()
                && parameters.equals(options.parameters);
    }

    @Override
    public final int hashCode() {
        return parameters.hashCode();
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + parameters;
    }

    /** Writes a parameter as the API reads it: several values are one, joined by commas. */
    static String format(String name, @Nullable Object value) {
        if (value == null) {
            throw new InvalidInputException("The value for \"" + name + "\" is null. Leave the call out instead.");
        }
        if (value instanceof Object[] items) {
            return format(name, Arrays.asList(items));
        }
        return value instanceof Collection<?> items
                ? items.stream().map(item -> format(name, item)).collect(Collectors.joining(","))
                : value.toString();
    }

    /**
     * Collects parameters; the last call for a parameter wins. Not thread-safe.
     *
     * @param <B> the concrete builder
     */
    public abstract static class Builder<B extends Builder<B>> {
        private final Map<String, String> parameters = new LinkedHashMap<>();

        /** Starts with no filter. */
        protected Builder() {}

        /** Sets a query parameter that has no method of its own. */
        public final B parameter(String name, String value) {
            return set(name, value);
        }

        /**
         * Sets a query parameter to a value, or to an array or collection of them.
         *
         * @throws InvalidInputException for an empty filter, which the server would take for no filter at all
         */
        @SuppressWarnings("unchecked") // B is the subclass itself, by its bound.
        protected final B set(String name, Object value) {
            String text = format(name, value);
            if (!text.isEmpty()) {
                parameters.put(name, text);
            } else if (name.equals("include")) {
                parameters.remove(name);
            } else {
                throw new InvalidInputException("The value for \"" + name
                        + "\" is empty, so everything would match. Give a value or leave the call out.");
            }
            return (B) this;
        }
    }
}

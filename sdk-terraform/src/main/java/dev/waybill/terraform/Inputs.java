package dev.waybill.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Typed values for a root's variables, in name order. Immutable. Strings are data: Terraform never evaluates them. */
public final class Inputs {
    // An input is a named value that may be sensitive, exactly as an output is.
    private final Outputs values;

    private Inputs(Outputs values) {
        this.values = values;
    }

    /** No inputs. */
    public static Inputs empty() {
        return new Inputs(Outputs.empty());
    }

    /** An input for each entry, read as by {@link Builder#put}. */
    public static Inputs of(Map<String, ?> values) {
        Builder builder = builder();
        values.forEach(builder::put);
        return builder.build();
    }

    /** Starts with no inputs. */
    public static Builder builder() {
        return new Builder();
    }

    /** The variables' names. */
    public Set<String> names() {
        return values.names();
    }

    /** Whether there are no inputs. */
    public boolean isEmpty() {
        return values.isEmpty();
    }

    /** Whether this input exists and must be kept out of logs. */
    public boolean isSensitive(String name) {
        return values.find(name).map(Output::isSensitive).orElse(false);
    }

    /**
     * The value, sensitive or not.
     *
     * @throws InvalidInputException if there is no such input
     */
    public Value reveal(String name) {
        return values.find(name)
                .orElseThrow(() -> new InvalidInputException(
                        "There is no input " + Text.quote(name) + "; the inputs are " + names()))
                .reveal();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Inputs that && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString();
    }

    /** Collects inputs. A later value replaces an earlier one of the same name. Not thread-safe. */
    public static final class Builder {
        private final List<Output> values = new ArrayList<>();

        private Builder() {}

        /**
         * Sets a variable to anything that {@link Value#of} takes, to a {@link Secret}, or to an {@link Output}'s value.
         * Secrets and sensitive outputs stay sensitive.
         */
        public Builder put(String name, @Nullable Object value) {
            if (value instanceof Output output) {
                return output.isSensitive() ? putSensitive(name, output) : put(name, output.value());
            }
            if (value instanceof Secret) {
                return putSensitive(name, value);
            }
            values.add(Output.of(name, value));
            return this;
        }

        /** Like {@link #put}, but the value is sensitive whatever its type. */
        public Builder putSensitive(String name, @Nullable Object value) {
            values.add(Output.sensitive(name, value instanceof Output output ? output.reveal() : value));
            return this;
        }

        /** Sets every one of these inputs. */
        public Builder putAll(Inputs inputs) {
            inputs.values.forEach(values::add);
            return this;
        }

        /** Sets a variable of the same name for every one of these outputs. */
        public Builder putAll(Outputs outputs) {
            outputs.forEach(values::add);
            return this;
        }

        /** Makes the inputs. The builder can be used again. */
        public Inputs build() {
            return new Inputs(Outputs.of(values));
        }
    }
}

package dev.waybill.tfe.nocode;

import dev.waybill.tfe.Options;
import java.util.Collection;

/**
 * A limit on one input of a no-code module, which needs all three fields.
 *
 * @since 0.2
 */
public final class VariableOptionOptions extends Options {
    private VariableOptionOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the input's name. */
        public Builder variableName(String variableName) {
            return set("variable-name", variableName);
        }

        /** Sets the input's type, such as {@code string}. */
        public Builder variableType(String variableType) {
            return set("variable-type", variableType);
        }

        /** Sets the values to choose from. */
        public Builder options(Collection<String> options) {
            return set("options", options);
        }

        /** Takes an immutable snapshot. */
        public VariableOptionOptions build() {
            return new VariableOptionOptions(this);
        }
    }
}

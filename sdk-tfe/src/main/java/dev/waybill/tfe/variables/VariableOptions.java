package dev.waybill.tfe.variables;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Options;

/**
 * The fields of a variable to create or update. Creating needs a key and a category, so start from {@link #terraform}
 * or {@link #env}. An update that sets no value keeps the value, even a sensitive one.
 */
public final class VariableOptions extends Options {
    private VariableOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Starts an input variable. */
    public static Builder terraform(String key) {
        return builder().key(key).category(VariableCategory.TERRAFORM);
    }

    /** Starts an environment variable. */
    public static Builder env(String key) {
        return builder().key(key).category(VariableCategory.ENV);
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names or renames the variable, in up to 128 characters. */
        public Builder key(String key) {
            return set("key", key);
        }

        /** Makes it an input or an environment variable. */
        public Builder category(VariableCategory category) {
            return set("category", category);
        }

        /** Has the value read as an HCL expression, as a list or a map must be. Off by default. */
        public Builder hcl(boolean enabled) {
            return set("hcl", enabled);
        }

        /** Makes the value write-only. The server refuses to switch that off again: see {@link Variables#replace}. */
        public Builder sensitive(boolean enabled) {
            return set("sensitive", enabled);
        }

        /** Sets the text shown beside it, in up to 512 characters. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Removes the description. */
        public Builder clearDescription() {
            return clear("description");
        }

        /** Sets the text, in up to 256 KB. */
        public Builder value(String value) {
            // The variable may be sensitive on the server already, so this too stays out of error messages.
            return set("value", Secret.of(value));
        }

        /** Sets the text and makes the variable sensitive. */
        public Builder value(Secret value) {
            return set("value", value).sensitive(true);
        }

        /** Takes an immutable snapshot. */
        public VariableOptions build() {
            return new VariableOptions(this);
        }
    }
}

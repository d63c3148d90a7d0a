package dev.waybill.tfe.tags;

import dev.waybill.tfe.Options;

/**
 * A reserved key to create or change. Creating needs both fields.
 *
 * @since 0.2
 */
public final class ReservedTagKeyOptions extends Options {
    private ReservedTagKeyOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the key. */
        public Builder key(String key) {
            return set("key", key);
        }

        /** Sets whether a workspace is barred from changing the value that it inherits. */
        public Builder disableOverrides(boolean enabled) {
            return set("disable-overrides", enabled);
        }

        /** Takes an immutable snapshot. */
        public ReservedTagKeyOptions build() {
            return new ReservedTagKeyOptions(this);
        }
    }
}

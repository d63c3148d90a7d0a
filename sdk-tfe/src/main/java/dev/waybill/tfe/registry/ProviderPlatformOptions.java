package dev.waybill.tfe.registry;

import dev.waybill.tfe.Options;

/**
 * A platform to create, which needs all four fields.
 *
 * @since 0.2
 */
public final class ProviderPlatformOptions extends Options {
    private ProviderPlatformOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the operating system, such as {@code linux}. */
        public Builder os(String os) {
            return set("os", os);
        }

        /** Sets the architecture, such as {@code amd64}. */
        public Builder arch(String arch) {
            return set("arch", arch);
        }

        /** Sets the name of the archive. */
        public Builder filename(String filename) {
            return set("filename", filename);
        }

        /** Sets the archive's SHA-256, in hex. */
        public Builder shasum(String shasum) {
            return set("shasum", shasum);
        }

        /** Takes an immutable snapshot. */
        public ProviderPlatformOptions build() {
            return new ProviderPlatformOptions(this);
        }
    }
}

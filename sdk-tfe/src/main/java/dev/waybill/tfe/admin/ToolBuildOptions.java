package dev.waybill.tfe.admin;

import dev.waybill.tfe.Options;

/**
 * A tool's archive for one system, which needs all four fields.
 *
 * @since 0.2
 */
public final class ToolBuildOptions extends Options {
    private ToolBuildOptions(Builder builder) {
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

        /** Sets the architecture, such as {@code arm64}. */
        public Builder arch(String arch) {
            return set("arch", arch);
        }

        /** Sets where the archive is. */
        public Builder url(String url) {
            return set("url", url);
        }

        /** Sets its SHA-256, in hex. */
        public Builder sha(String sha) {
            return set("sha", sha);
        }

        /** Takes an immutable snapshot. */
        public ToolBuildOptions build() {
            return new ToolBuildOptions(this);
        }
    }
}

package dev.waybill.tfe.admin;

import dev.waybill.tfe.Options;
import java.util.Collection;

/**
 * A version of a tool to add or change. Adding needs its number, and a URL with a checksum or else builds.
 *
 * @since 0.2
 */
public final class ToolVersionOptions extends Options {
    private ToolVersionOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the version number. */
        public Builder version(String version) {
            return set("version", version);
        }

        /** Sets where its archive for Linux on amd64 is. */
        public Builder url(String url) {
            return set("url", url);
        }

        /** Sets that archive's SHA-256, in hex. */
        public Builder sha(String sha) {
            return set("sha", sha);
        }

        /** Sets its archives for each system. */
        public Builder builds(Collection<ToolBuildOptions> builds) {
            return set("archs", builds);
        }

        /** Sets whether it can be chosen. */
        public Builder enabled(boolean enabled) {
            return set("enabled", enabled);
        }

        /** Sets whether it is HashiCorp's own release. */
        public Builder official(boolean enabled) {
            return set("official", enabled);
        }

        /** Sets whether it is a pre-release. */
        public Builder beta(boolean enabled) {
            return set("beta", enabled);
        }

        /** Sets whether its users are warned off it. */
        public Builder deprecated(boolean enabled) {
            return set("deprecated", enabled);
        }

        /** Sets why they are. */
        public Builder deprecatedReason(String deprecatedReason) {
            return set("deprecated-reason", deprecatedReason);
        }

        /** Takes an immutable snapshot. */
        public ToolVersionOptions build() {
            return new ToolVersionOptions(this);
        }
    }
}

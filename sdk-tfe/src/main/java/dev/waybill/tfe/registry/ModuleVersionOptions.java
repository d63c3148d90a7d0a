package dev.waybill.tfe.registry;

import dev.waybill.tfe.Options;

/**
 * A version of a module to create, which needs its number.
 *
 * @since 0.2
 */
public final class ModuleVersionOptions extends Options {
    private ModuleVersionOptions(Builder builder) {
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

        /** Sets the commit that a module which follows a branch takes the files from. */
        public Builder commitSha(String commitSha) {
            return set("commit-sha", commitSha);
        }

        /** Takes an immutable snapshot. */
        public ModuleVersionOptions build() {
            return new ModuleVersionOptions(this);
        }
    }
}

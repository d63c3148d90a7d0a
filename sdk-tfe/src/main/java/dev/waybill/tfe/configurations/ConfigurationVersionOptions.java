package dev.waybill.tfe.configurations;

import dev.waybill.tfe.Options;

/** How a new configuration version is used. */
public final class ConfigurationVersionOptions extends Options {
    private ConfigurationVersionOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /**
         * Starts a run as soon as the archive is uploaded. The server does so by default, except through {@link
         * ConfigurationVersions#createAndUpload}.
         */
        public Builder autoQueueRuns(boolean enabled) {
            return set("auto-queue-runs", enabled);
        }

        /** Lets its runs only plan, and leaves the workspace's current configuration alone. */
        public Builder speculative(boolean enabled) {
            return set("speculative", enabled);
        }

        /** Makes it the current configuration only when a run of it is applied, as saved plans need. */
        public Builder provisional(boolean enabled) {
            return set("provisional", enabled);
        }

        /** Takes an immutable snapshot. */
        public ConfigurationVersionOptions build() {
            return new ConfigurationVersionOptions(this);
        }
    }
}

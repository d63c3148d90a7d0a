package dev.waybill.tfe.retention;

import dev.waybill.tfe.Options;

/**
 * When files are to be deleted.
 *
 * @since 0.2
 */
public final class RetentionPolicyOptions extends Options {
    private RetentionPolicyOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the age in days at which any file goes. */
        public Builder deleteOlderThanDays(int deleteOlderThanDays) {
            return set("deleteOlderThanNDays", deleteOlderThanDays);
        }

        /** Sets whether state is deleted. */
        public Builder deleteStateVersions(boolean enabled) {
            return set("deleteStateVersions", enabled);
        }

        /** Sets whether configuration is deleted. */
        public Builder deleteConfigurationVersions(boolean enabled) {
            return set("deleteConfigurationVersions", enabled);
        }

        /** Sets whether runs' files and logs are deleted. */
        public Builder deleteRunDataAndLogs(boolean enabled) {
            return set("deleteRunDataAndLogs", enabled);
        }

        /** Sets the age in days at which state goes. */
        public Builder stateVersionsDays(int stateVersionsDays) {
            return set("stateVersionsDeleteAfterNDays", stateVersionsDays);
        }

        /** Sets the age in days at which configuration goes. */
        public Builder configurationVersionsDays(int value) {
            return set("configurationVersionsDeleteAfterNDays", value);
        }

        /** Sets the age in days at which runs' files and logs go. */
        public Builder runDataDays(int runDataDays) {
            return set("runDataAndLogsDeleteAfterNDays", runDataDays);
        }

        /** Sets how many of the latest states stay, whatever their age. */
        public Builder stateVersionsKept(int stateVersionsKept) {
            return set("stateVersionsKeepLatestCount", stateVersionsKept);
        }

        /** Sets how many of the latest configurations stay, whatever their age. */
        public Builder configurationVersionsKept(int value) {
            return set("configurationVersionsKeepLatestCount", value);
        }

        /** Sets how many of the latest runs keep their files, whatever their age. */
        public Builder runDataKept(int runDataKept) {
            return set("runDataKeepLatestCount", runDataKept);
        }

        /** Takes an immutable snapshot. */
        public RetentionPolicyOptions build() {
            return new RetentionPolicyOptions(this);
        }
    }
}

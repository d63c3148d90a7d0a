package dev.waybill.tfe.assessments;

import dev.waybill.tfe.ListOptions;

/** Chooses a part of an assessment's log. */
public final class AssessmentLogOptions extends ListOptions {
    private AssessmentLogOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Skips this many bytes. */
        public Builder offset(int offset) {
            return set("offset", offset);
        }

        /** Reads at most this many bytes. */
        public Builder limit(int limit) {
            return set("limit", limit);
        }

        /** Sets whether to read from the end rather than the start. */
        public Builder tail(boolean enabled) {
            return set("tail", enabled);
        }

        /** Takes an immutable snapshot. */
        public AssessmentLogOptions build() {
            return new AssessmentLogOptions(this);
        }
    }
}

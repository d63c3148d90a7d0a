package dev.waybill.tfe.runtasks;

import dev.waybill.tfe.ListOptions;

/** Narrows a listing of run task integrations. */
public final class RunTaskIntegrationListOptions extends ListOptions {
    private RunTaskIntegrationListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps those that match the text. */
        public Builder search(String search) {
            return set("search", search);
        }

        /** Keeps those in this category. */
        public Builder category(String category) {
            return set("category", category);
        }

        /** Sets whether withdrawn integrations are listed too. */
        public Builder includeInactive(boolean enabled) {
            return set("include_inactive", enabled);
        }

        /** Takes an immutable snapshot. */
        public RunTaskIntegrationListOptions build() {
            return new RunTaskIntegrationListOptions(this);
        }
    }
}

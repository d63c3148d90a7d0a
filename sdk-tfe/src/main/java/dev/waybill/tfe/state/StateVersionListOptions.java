package dev.waybill.tfe.state;

import dev.waybill.tfe.ListOptions;

/** Narrows a workspace's state versions. */
public final class StateVersionListOptions extends ListOptions {
    private StateVersionListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps the versions that have this status. */
        public Builder status(StateVersionStatus status) {
            return set("filter[status]", status);
        }

        /** Sends related objects along with each page. */
        public Builder include(StateVersionInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public StateVersionListOptions build() {
            return new StateVersionListOptions(this);
        }
    }
}

package dev.waybill.tfe.policies;

import dev.waybill.tfe.ListOptions;

/** Narrows the policies shown in each outcome. A policy is shown if it fits any one of the filters. */
public final class PolicySetOutcomeListOptions extends ListOptions {
    private PolicySetOutcomeListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private int filters;

        private Builder() {}

        /** Adds a filter for policies with this verdict. */
        public Builder status(PolicyOutcomeStatus status) {
            return set("filter[" + filters++ + "][status]", status);
        }

        /** Adds a filter for policies with this verdict and level. Errored policies have no level. */
        public Builder status(PolicyOutcomeStatus status, PolicyEnforcementLevel level) {
            set("filter[" + filters + "][enforcement_level]", level);
            return status(status);
        }

        /** Takes an immutable snapshot. */
        public PolicySetOutcomeListOptions build() {
            return new PolicySetOutcomeListOptions(this);
        }
    }
}

package dev.waybill.tfe.policies;

import dev.waybill.tfe.ListOptions;

/**
 * Narrows a listing of policy sets.
 *
 * @since 0.2
 */
public final class PolicySetListOptions extends ListOptions {
    private PolicySetListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {

        private Builder() {}

        /** Keeps those whose name contains the text. */
        public Builder search(String search) {
            return set("search[name]", search);
        }

        /** Keeps those in this language. */
        public Builder kind(PolicyKind kind) {
            return set("filter[kind]", kind);
        }

        /** Keeps those that have versions, or those that have single policies. */
        public Builder versioned(boolean versioned) {
            return set("filter[versioned]", versioned);
        }

        /** Sends related objects along with each page. */
        public Builder include(PolicySetInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public PolicySetListOptions build() {
            return new PolicySetListOptions(this);
        }
    }
}

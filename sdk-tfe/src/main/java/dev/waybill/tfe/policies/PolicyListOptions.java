package dev.waybill.tfe.policies;

import dev.waybill.tfe.ListOptions;

/**
 * Narrows and orders a listing of policies.
 *
 * @since 0.2
 */
public final class PolicyListOptions extends ListOptions {
    private PolicyListOptions(Builder builder) {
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

        /** Orders by an attribute such as {@code name}; a leading hyphen reverses. */
        public Builder sort(String sort) {
            return set("sort", sort);
        }

        /** Takes an immutable snapshot. */
        public PolicyListOptions build() {
            return new PolicyListOptions(this);
        }
    }
}

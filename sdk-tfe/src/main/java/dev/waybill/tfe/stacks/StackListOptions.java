package dev.waybill.tfe.stacks;

import dev.waybill.tfe.ListOptions;

/**
 * Narrows and orders a listing of stacks.
 *
 * @since 0.2
 */
public final class StackListOptions extends ListOptions {
    private StackListOptions(Builder builder) {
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

        /** Keeps those in this project. */
        public Builder projectId(String projectId) {
            return set("filter[project][id]", projectId);
        }

        /** Orders by {@code name} or {@code updated-at}; a leading hyphen reverses. */
        public Builder sort(String sort) {
            return set("sort", sort);
        }

        /** Takes an immutable snapshot. */
        public StackListOptions build() {
            return new StackListOptions(this);
        }
    }
}

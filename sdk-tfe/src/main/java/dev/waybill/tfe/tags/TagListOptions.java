package dev.waybill.tfe.tags;

import dev.waybill.tfe.ListOptions;

/** Narrows a listing of an organization's tags. */
public final class TagListOptions extends ListOptions {
    private TagListOptions(Builder builder) {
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
            return set("q", search);
        }

        /** Leaves out those that the workspace with this id carries. */
        public Builder notOnWorkspace(String notOnWorkspace) {
            return set("filter[exclude][taggable][id]", notOnWorkspace);
        }

        /** Takes an immutable snapshot. */
        public TagListOptions build() {
            return new TagListOptions(this);
        }
    }
}

package dev.waybill.tfe.workspaces;

import dev.waybill.tfe.ListOptions;

/** Narrows and orders a workspace's resources. */
public final class WorkspaceResourceListOptions extends ListOptions {
    private WorkspaceResourceListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps the resources that match the text. */
        public Builder search(String search) {
            return set("q", search);
        }

        /** Orders by a field and a direction, such as {@code name:asc} or {@code updatedAt:desc}. */
        public Builder sort(String sort) {
            return set("sort", sort);
        }

        /** Takes an immutable snapshot. */
        public WorkspaceResourceListOptions build() {
            return new WorkspaceResourceListOptions(this);
        }
    }
}

package dev.waybill.tfe.projects;

import dev.waybill.tfe.ListOptions;

/** Narrows and orders a listing of projects. */
public final class ProjectListOptions extends ListOptions {
    private ProjectListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps those whose name contains the text, in any case. Ignored beside {@link #names}. */
        public Builder search(String search) {
            return set("q", search);
        }

        /** Keeps those with one of these names, in any case. */
        public Builder names(String... names) {
            return set("filter[names]", names);
        }

        /** Keeps those in which the caller may create a workspace. */
        public Builder canCreateWorkspace() {
            return set("filter[permissions][create-workspace]", true);
        }

        /** Keeps those that the caller may change. */
        public Builder canUpdate() {
            return set("filter[permissions][update]", true);
        }

        /** Orders by {@code name}; a leading hyphen reverses. */
        public Builder sort(String sort) {
            return set("sort", sort);
        }

        /** Sends related objects along with each page. */
        public Builder include(ProjectInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public ProjectListOptions build() {
            return new ProjectListOptions(this);
        }
    }
}

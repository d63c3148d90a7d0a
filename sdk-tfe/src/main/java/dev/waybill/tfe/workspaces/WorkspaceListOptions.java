package dev.waybill.tfe.workspaces;

import dev.waybill.tfe.ListOptions;
import dev.waybill.tfe.runs.RunStatus;

/** Narrows and orders an organization's workspaces. Different filters must all match. */
public final class WorkspaceListOptions extends ListOptions {
    private WorkspaceListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private int tagFilters;

        private Builder() {}

        /** Keeps names that resemble the text. The match is fuzzy, so do not use it to find one workspace. */
        public Builder search(String search) {
            return set("search[name]", search);
        }

        /** Keeps names that match, with {@code *} allowed at either end. */
        public Builder wildcardName(String wildcardName) {
            return set("search[wildcard-name]", wildcardName);
        }

        /** Keeps the workspaces of one project. */
        public Builder projectId(String projectId) {
            return set("filter[project][id]", projectId);
        }

        /** Keeps those whose current run has any of these statuses. */
        public Builder currentRunStatus(RunStatus... currentRunStatus) {
            return set("filter[current-run][status]", currentRunStatus);
        }

        /** Keeps those that have all of these flat tags. */
        public Builder tags(String... tags) {
            return set("search[tags]", tags);
        }

        /** Drops those that have any of these flat tags. */
        public Builder excludeTags(String... excludeTags) {
            return set("search[exclude-tags]", excludeTags);
        }

        /** Makes one matching {@link #tagged} filter enough, where by default all must match. */
        public Builder anyTag(boolean enabled) {
            return set("filter[tag-union]", enabled);
        }

        /** Makes {@link #tagged(String)} match only tags that have no value. */
        public Builder tagValueDefaultNull(boolean enabled) {
            return set("filter[tag-value-default-null]", enabled);
        }

        /**
         * Orders by {@code name}, {@code current-run.created-at} or {@code latest-change-at}; a leading hyphen
         * reverses.
         */
        public Builder sort(String sort) {
            return set("sort", sort);
        }

        /** Sends related objects along with each page. */
        public Builder include(WorkspaceInclude... include) {
            return set("include", include);
        }

        /** Adds a filter for a tag binding with this key, whether set on the workspace or inherited. */
        public Builder tagged(String key) {
            return set("filter[tagged][" + tagFilters++ + "][key]", key);
        }

        /** Adds a filter for a tag binding with this key and value. */
        public Builder tagged(String key, String value) {
            set("filter[tagged][" + tagFilters + "][value]", value);
            return tagged(key);
        }

        /** Takes an immutable snapshot. */
        public WorkspaceListOptions build() {
            return new WorkspaceListOptions(this);
        }
    }
}

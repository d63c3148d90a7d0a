package dev.waybill.tfe.admin;

import dev.waybill.tfe.ListOptions;
import dev.waybill.tfe.runs.RunStatus;
import java.time.Instant;

/**
 * Narrows a listing across the installation. Each filter says which lists take it.
 *
 * @since 0.2
 */
public final class AdminListOptions extends ListOptions {
    private AdminListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {

        private Builder() {}

        /** Keeps those whose name, address or id contains the text. */
        public Builder search(String search) {
            return set("q", search);
        }

        /** Keeps the users who are site administrators, or those who are not. */
        public Builder admin(boolean admin) {
            return set("filter[admin]", admin);
        }

        /** Keeps the users who are suspended, or those who are not. */
        public Builder suspended(boolean suspended) {
            return set("filter[suspended]", suspended);
        }

        /** Keeps the runs with one of these statuses. */
        public Builder runStatus(RunStatus... statuses) {
            return set("filter[status]", statuses);
        }

        /** Keeps the runs created since this time. */
        public Builder from(Instant from) {
            return set("filter[from]", from);
        }

        /** Keeps the runs created until this time. */
        public Builder to(Instant to) {
            return set("filter[to]", to);
        }

        /** Keeps the workspaces whose current run has one of these statuses. */
        public Builder currentRunStatus(RunStatus... statuses) {
            return set("filter[current_run][status]", statuses);
        }

        /** Orders workspaces by {@code name} or {@code current-run.created-at}; a leading hyphen reverses. */
        public Builder sort(String sort) {
            return set("sort", sort);
        }

        /** Sends related objects along with each page. */
        public Builder include(AdminInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public AdminListOptions build() {
            return new AdminListOptions(this);
        }
    }
}

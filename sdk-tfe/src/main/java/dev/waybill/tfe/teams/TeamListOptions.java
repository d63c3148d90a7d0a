package dev.waybill.tfe.teams;

import dev.waybill.tfe.ListOptions;

/** Narrows a listing of teams. */
public final class TeamListOptions extends ListOptions {
    private TeamListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps those whose name contains the text, in any case. */
        public Builder search(String search) {
            return set("q", search);
        }

        /** Keeps those with one of these names, in any case. */
        public Builder names(String... names) {
            return set("filter[names]", names);
        }

        /** Sends related objects along with each page. */
        public Builder include(TeamInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public TeamListOptions build() {
            return new TeamListOptions(this);
        }
    }
}

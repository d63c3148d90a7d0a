package dev.waybill.tfe.teams;

import dev.waybill.tfe.ListOptions;
import dev.waybill.tfe.organizations.MembershipStatus;

/** Narrows and orders a listing of a team's members. */
public final class TeamMemberListOptions extends ListOptions {
    private TeamMemberListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps the memberships in this state. */
        public Builder status(MembershipStatus status) {
            return set("filter[status]", status);
        }

        /** Keeps only service accounts, or only people. */
        public Builder serviceAccount(boolean enabled) {
            return set("filter[is_service_account]", enabled);
        }

        /** Orders by {@code status}; a leading hyphen reverses. */
        public Builder sort(String sort) {
            return set("sort", sort);
        }

        /** Takes an immutable snapshot. */
        public TeamMemberListOptions build() {
            return new TeamMemberListOptions(this);
        }
    }
}

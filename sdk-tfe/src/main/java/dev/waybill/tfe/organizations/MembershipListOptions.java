package dev.waybill.tfe.organizations;

import dev.waybill.tfe.ListOptions;
import java.util.Collection;

/**
 * Narrows a listing of an organization's members.
 *
 * @since 0.2
 */
public final class MembershipListOptions extends ListOptions {
    private MembershipListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {

        private Builder() {}

        /** Keeps those whose name or address contains the text. */
        public Builder search(String search) {
            return set("q", search);
        }

        /** Keeps those with this status. */
        public Builder status(MembershipStatus status) {
            return set("filter[status]", status);
        }

        /** Keeps those with one of these addresses. */
        public Builder emails(Collection<String> emails) {
            return set("filter[email]", emails);
        }

        /** Sends related objects along with each page. */
        public Builder include(MembershipInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public MembershipListOptions build() {
            return new MembershipListOptions(this);
        }
    }
}

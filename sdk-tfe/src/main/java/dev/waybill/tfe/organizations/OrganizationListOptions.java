package dev.waybill.tfe.organizations;

import dev.waybill.tfe.ListOptions;

/** Narrows a listing of organizations. */
public final class OrganizationListOptions extends ListOptions {
    private OrganizationListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps those whose name or email address contains the text. It overrides the other two searches. */
        public Builder search(String search) {
            return set("q", search);
        }

        /** Keeps those whose name contains the text. */
        public Builder name(String name) {
            return set("q[name]", name);
        }

        /** Keeps those whose email address contains the text. */
        public Builder email(String email) {
            return set("q[email]", email);
        }

        /** Sends related objects along with each page. */
        public Builder include(OrganizationInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public OrganizationListOptions build() {
            return new OrganizationListOptions(this);
        }
    }
}

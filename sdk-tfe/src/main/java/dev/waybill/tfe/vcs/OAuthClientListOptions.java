package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ListOptions;

/** Chooses what comes with a listing of OAuth clients. */
public final class OAuthClientListOptions extends ListOptions {
    private OAuthClientListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Fills in the workspaces that depend on each client. */
        public Builder showAffectedWorkspaces() {
            return set("show_affected_workspaces", true);
        }

        /** Sends related objects along with each page. */
        public Builder include(OAuthClientInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public OAuthClientListOptions build() {
            return new OAuthClientListOptions(this);
        }
    }
}

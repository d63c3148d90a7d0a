package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ListOptions;

/** Narrows a listing of an organization's OAuth tokens. */
public final class OAuthTokenListOptions extends ListOptions {
    private OAuthTokenListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps those of this provider, such as {@code github}. */
        public Builder provider(String provider) {
            return set("filter[provider]", provider);
        }

        /** Takes an immutable snapshot. */
        public OAuthTokenListOptions build() {
            return new OAuthTokenListOptions(this);
        }
    }
}

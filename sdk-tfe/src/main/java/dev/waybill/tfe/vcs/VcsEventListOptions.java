package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ListOptions;
import java.time.Instant;
import java.util.Collection;

/**
 * Narrows a listing of version control events.
 *
 * @since 0.2
 */
public final class VcsEventListOptions extends ListOptions {
    private VcsEventListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {

        private Builder() {}

        /** Keeps those since this time. */
        public Builder from(Instant from) {
            return set("filter[from]", from);
        }

        /** Keeps those until this time. */
        public Builder to(Instant to) {
            return set("filter[to]", to);
        }

        /** Keeps those of these connections. */
        public Builder oauthClientIds(Collection<String> oauthClientIds) {
            return set("filter[oauth_client_external_ids]", oauthClientIds);
        }

        /** Keeps those of these levels: {@code info} or {@code error}. */
        public Builder levels(Collection<String> levels) {
            return set("filter[levels]", levels);
        }

        /** Loads {@link VcsEvent#oauthClient()}. */
        public Builder includeOauthClient() {
            return set("include", "oauth_client");
        }

        /** Takes an immutable snapshot. */
        public VcsEventListOptions build() {
            return new VcsEventListOptions(this);
        }
    }
}

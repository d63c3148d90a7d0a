package dev.waybill.tfe.tokens;

import dev.waybill.tfe.ListOptions;
import java.util.Collection;

/**
 * Narrows a listing of teams' tokens.
 *
 * @since 0.2
 */
public final class TeamTokenListOptions extends ListOptions {
    private TeamTokenListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {

        private Builder() {}

        /** Keeps those whose team's name contains the text. */
        public Builder search(String search) {
            return set("q", search);
        }

        /**
         * Keeps those that are {@code active}, {@code expiring_in_7_days}, {@code expiring_in_30_days}, {@code expired}
         * or have {@code no_expiration}.
         */
        public Builder expiryStatus(Collection<String> expiryStatus) {
            return set("filter[expiry_status]", expiryStatus);
        }

        /** Takes an immutable snapshot. */
        public TeamTokenListOptions build() {
            return new TeamTokenListOptions(this);
        }
    }
}

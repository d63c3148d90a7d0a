package dev.waybill.tfe.admin;

import dev.waybill.tfe.Options;
import java.time.Instant;

/**
 * An announcement to create or change.
 *
 * @since 0.2
 */
public final class BannerOptions extends Options {
    private BannerOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the heading. */
        public Builder title(String title) {
            return set("title", title);
        }

        /** Sets the text. */
        public Builder body(String body) {
            return set("body", body);
        }

        /** Sets how it looks: {@code info}, {@code warning} or {@code critical}. */
        public Builder style(String style) {
            return set("style", style);
        }

        /** Sets who sees it: {@code all_users} or {@code authenticated_only}. */
        public Builder audience(String audience) {
            return set("audience", audience);
        }

        /** Sets when it is to appear. */
        public Builder scheduledPublishAt(Instant scheduledPublishAt) {
            return set("scheduled-publish-at", scheduledPublishAt);
        }

        /** Sets when it is to go. */
        public Builder scheduledExpireAt(Instant scheduledExpireAt) {
            return set("scheduled-expire-at", scheduledExpireAt);
        }

        /** Sets the zone in which those times are shown. */
        public Builder timezone(String timezone) {
            return set("timezone", timezone);
        }

        /** Takes an immutable snapshot. */
        public BannerOptions build() {
            return new BannerOptions(this);
        }
    }
}

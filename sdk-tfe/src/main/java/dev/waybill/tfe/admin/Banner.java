package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/**
 * An announcement to the installation's users.
 *
 * @since 0.2
 */
public final class Banner extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Banner(ApiObject source) {
        super(source);
    }

    /** Returns the heading. */
    public Optional<String> title() {
        return optionalText("title");
    }

    /** Returns the text. */
    public Optional<String> body() {
        return optionalText("body");
    }

    /** Returns how it looks: {@code info}, {@code warning} or {@code critical}. */
    public Optional<String> style() {
        return optionalText("style");
    }

    /** Returns who sees it: {@code all_users} or {@code authenticated_only}. */
    public Optional<String> audience() {
        return optionalText("audience");
    }

    /** Returns when it is to appear. */
    public Optional<Instant> scheduledPublishAt() {
        return optionalTime("scheduled-publish-at");
    }

    /** Returns when it is to go. */
    public Optional<Instant> scheduledExpireAt() {
        return optionalTime("scheduled-expire-at");
    }

    /** Returns the zone in which those times are shown. */
    public Optional<String> timezone() {
        return optionalText("timezone");
    }

    /** Returns when it appeared. */
    public Optional<Instant> publishedAt() {
        return optionalTime("published-at");
    }

    /** Returns when it was taken down. */
    public Optional<Instant> deactivatedAt() {
        return optionalTime("deactivated-at");
    }
}

package dev.waybill.tfe.hyok;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Optional;

/**
 * One version of an organization's key.
 *
 * @since 0.2
 */
public final class HyokKeyVersion extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public HyokKeyVersion(ApiObject source) {
        super(source);
    }

    /** Returns the version, as the key service names it. */
    public String keyVersion() {
        return text("key-version");
    }

    /** Returns whether it can be used. */
    public HyokStatus status() {
        return choice("status", HyokStatus::of);
    }

    /** Returns why it cannot. */
    public Optional<String> error() {
        return optionalText("error");
    }

    /** Returns how many workspaces it protects. */
    public Optional<Integer> workspacesSecured() {
        return optionalInteger("workspaces-secured");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns the key. */
    public Related<HyokConfiguration> hyokConfiguration() {
        return related("hyok-configuration", HyokConfiguration::new);
    }
}

package dev.waybill.tfe.billing;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * A plan, with the features and limits that come with it.
 *
 * @since 0.2
 */
public final class FeatureSet extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public FeatureSet(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns the name for programs. */
    public Optional<String> identifier() {
        return optionalText("identifier");
    }

    /** Returns what it offers. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Tells whether it is still on offer. */
    public boolean isCurrent() {
        return flag("is-current");
    }

    /** Tells whether it costs nothing. */
    public boolean isFreeTier() {
        return flag("is-free-tier");
    }

    /** Tells whether it has a feature, by the API's key, such as {@code sso} or {@code audit-logging}. */
    public boolean includes(String feature) {
        return flag(feature);
    }

    /** Returns a limit by the API's key, such as {@code user-limit}, or empty if there is none. */
    public Optional<Integer> limit(String key) {
        return optionalInteger(key);
    }
}

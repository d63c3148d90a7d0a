package dev.waybill.tfe.billing;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.organizations.Organization;
import java.time.Instant;
import java.util.Optional;

/**
 * An organization's contract for a plan.
 *
 * @since 0.2
 */
public final class Subscription extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Subscription(ApiObject source) {
        super(source);
    }

    /** Tells whether it is in force. */
    public boolean isActive() {
        return flag("is-active");
    }

    /** Tells whether it is for the free plan. */
    public boolean isPublicFreeTier() {
        return flag("is-public-free-tier");
    }

    /** Tells whether it is a trial. */
    public boolean isSelfServeTrial() {
        return flag("is-self-serve-trial");
    }

    /** Returns when it began. */
    public Optional<Instant> startAt() {
        return optionalTime("start-at");
    }

    /** Returns when it ends. */
    public Optional<Instant> endAt() {
        return optionalTime("end-at");
    }

    /** Returns the number of managed resources at which the owners are warned. */
    public Optional<Integer> rumAlertThreshold() {
        return optionalInteger("rum-alert-threshold");
    }

    /** Returns a limit by the API's key, such as {@code runs-ceiling}, or empty if there is none. */
    public Optional<Integer> limit(String key) {
        return optionalInteger(key);
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the plan. */
    public Related<FeatureSet> featureSet() {
        return related("feature-set", FeatureSet::new);
    }
}

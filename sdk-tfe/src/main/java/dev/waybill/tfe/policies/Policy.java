package dev.waybill.tfe.policies;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.organizations.Organization;
import java.time.Instant;
import java.util.Optional;

/**
 * A Sentinel or OPA policy that is kept on the server.
 *
 * @since 0.2
 */
public final class Policy extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Policy(ApiObject source) {
        super(source);
    }

    /** Returns the name, which cannot be changed later. */
    public String name() {
        return text("name");
    }

    /** Returns what it is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns the language, which is Sentinel by default and cannot be changed later. */
    public Optional<PolicyKind> kind() {
        return optionalChoice("kind", PolicyKind::of);
    }

    /** Returns the rule that an OPA policy evaluates. */
    public Optional<String> query() {
        return optionalText("query");
    }

    /** Returns what a failure does to a run. */
    public Optional<PolicyEnforcementLevel> enforcementLevel() {
        return optionalChoice("enforcement-level", PolicyEnforcementLevel::of);
    }

    /** Returns the paths and modes by which older servers give the enforcement level. */
    public Value enforce() {
        return json("enforce");
    }

    /** Returns how many sets hold it. */
    public Optional<Integer> policySetCount() {
        return optionalInteger("policy-set-count");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the sets that hold it. */
    public RelatedList<PolicySet> policySets() {
        return relatedList("policy-sets", PolicySet::new);
    }
}

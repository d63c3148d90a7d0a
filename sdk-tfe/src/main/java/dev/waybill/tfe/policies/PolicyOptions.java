package dev.waybill.tfe.policies;

import dev.waybill.tfe.Options;
import java.util.Collection;

/**
 * The settings of a policy to create or change. Creating needs a name and an enforcement level, and for OPA a
 * query.
 *
 * @since 0.2
 */
public final class PolicyOptions extends Options {
    private PolicyOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the name, which cannot be changed later. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets what it is for. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Sets the language, which is Sentinel by default and cannot be changed later. */
        public Builder kind(PolicyKind kind) {
            return set("kind", kind);
        }

        /** Sets the rule that an OPA policy evaluates. */
        public Builder query(String query) {
            return set("query", query);
        }

        /** Sets what a failure does to a run. */
        public Builder enforcementLevel(PolicyEnforcementLevel enforcementLevel) {
            return set("enforcement-level", enforcementLevel);
        }

        /** Sets the sets that hold it. */
        public Builder policySetIds(Collection<String> ids) {
            return relateAll("policy-sets", "policy-sets", ids);
        }

        /** Takes an immutable snapshot. */
        public PolicyOptions build() {
            return new PolicyOptions(this);
        }
    }
}

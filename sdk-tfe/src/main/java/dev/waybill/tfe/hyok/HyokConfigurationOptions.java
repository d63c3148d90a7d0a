package dev.waybill.tfe.hyok;

import dev.waybill.tfe.Options;

/**
 * The settings of a key to create or change. Creating needs a name, the key, an agent pool and an OIDC
 * configuration.
 *
 * @since 0.2
 */
public final class HyokConfigurationOptions extends Options {
    private HyokConfigurationOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the name. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets the key's name or id in the key service. */
        public Builder kekId(String kekId) {
            return set("kek-id", kekId);
        }

        /** Sets whether new state and plans are encrypted with it. */
        public Builder primary(boolean enabled) {
            return set("primary", enabled);
        }

        /** Sets the key's region, on AWS. */
        public Builder keyRegion(String keyRegion) {
            return set("kms-options.key-region", keyRegion);
        }

        /** Sets whether the key is one for several regions, on AWS. */
        public Builder multiRegion(boolean enabled) {
            return set("kms-options.multi-region", enabled);
        }

        /** Sets the key's location, on Google Cloud. */
        public Builder keyLocation(String keyLocation) {
            return set("kms-options.key-location", keyLocation);
        }

        /** Sets the key's ring, on Google Cloud. */
        public Builder keyRingId(String keyRingId) {
            return set("kms-options.key-ring-id", keyRingId);
        }

        /** Sets the pool whose agents can reach the key service. */
        public Builder agentPoolId(String id) {
            return relate("agent-pool", "agent-pools", id);
        }

        /** Sets how agents sign in to the key service. */
        public Builder oidcConfigurationId(OidcKind kind, String id) {
            return relate("oidc-configuration", kind.toString(), id);
        }

        /** Takes an immutable snapshot. */
        public HyokConfigurationOptions build() {
            return new HyokConfigurationOptions(this);
        }
    }
}

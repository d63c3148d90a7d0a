package dev.waybill.tfe.audit;

import dev.waybill.tfe.Options;

/**
 * A change in where audit events go.
 *
 * @since 0.2
 */
public final class AuditConfigurationOptions extends Options {
    private AuditConfigurationOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets whether the audit trail records them. */
        public Builder auditTrailsEnabled(boolean enabled) {
            return set("audit-trails.enabled", enabled);
        }

        /** Sets whether they are streamed to HCP's audit log. */
        public Builder streamingEnabled(boolean enabled) {
            return set("hcp-audit-log-streaming.enabled", enabled);
        }

        /** Sets the HCP organization that they are streamed to. */
        public Builder streamingOrganizationId(String value) {
            return set("hcp-audit-log-streaming.organization-id", value);
        }

        /** Sets whether they are streamed to the HCP organization that pays for this one. */
        public Builder streamingToDefault(boolean enabled) {
            return set("hcp-audit-log-streaming.use-default-organization", enabled);
        }

        /** Takes an immutable snapshot. */
        public AuditConfigurationOptions build() {
            return new AuditConfigurationOptions(this);
        }
    }
}

package dev.waybill.tfe.audit;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.organizations.Organization;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * Where an organization's audit events go.
 *
 * @since 0.2
 */
public final class AuditConfiguration extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public AuditConfiguration(ApiObject source) {
        super(source);
    }

    /** Tells whether the audit trail records them. */
    public boolean auditTrailsEnabled() {
        return flag("audit-trails.enabled");
    }

    /** Tells whether they are streamed to HCP's audit log. */
    public boolean streamingEnabled() {
        return flag("hcp-audit-log-streaming.enabled");
    }

    /** Returns the HCP organization that they are streamed to. */
    public Optional<String> streamingOrganizationId() {
        return optionalText("hcp-audit-log-streaming.organization-id");
    }

    /** Tells whether they are streamed to the HCP organization that pays for this one. */
    public boolean streamingToDefault() {
        return flag("hcp-audit-log-streaming.use-default-organization");
    }

    /** Returns when each destination was last switched, worked and failed. */
    public Map<String, Instant> timestamps() {
        return times("timestamps");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }
}

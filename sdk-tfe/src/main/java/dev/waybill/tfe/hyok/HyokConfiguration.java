package dev.waybill.tfe.hyok;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.organizations.Organization;
import java.util.Optional;

/**
 * A key in an organization's key service, and how agents reach it.
 *
 * @since 0.2
 */
public final class HyokConfiguration extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public HyokConfiguration(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns the key's name or id in the key service. */
    public String kekId() {
        return text("kek-id");
    }

    /** Tells whether new state and plans are encrypted with it. */
    public boolean primary() {
        return flag("primary");
    }

    /** Returns the key's region, on AWS. */
    public Optional<String> keyRegion() {
        return optionalText("kms-options.key-region");
    }

    /** Tells whether the key is one for several regions, on AWS. */
    public boolean multiRegion() {
        return flag("kms-options.multi-region");
    }

    /** Returns the key's location, on Google Cloud. */
    public Optional<String> keyLocation() {
        return optionalText("kms-options.key-location");
    }

    /** Returns the key's ring, on Google Cloud. */
    public Optional<String> keyRingId() {
        return optionalText("kms-options.key-ring-id");
    }

    /** Returns whether the key works. */
    public HyokStatus status() {
        return choice("status", HyokStatus::of);
    }

    /** Returns why it does not. */
    public Optional<String> error() {
        return optionalText("error");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the pool whose agents can reach the key service. */
    public Related<AgentPool> agentPool() {
        return related("agent-pool", AgentPool::new);
    }

    /** Returns how they sign in to it. */
    public Related<OidcConfiguration> oidcConfiguration() {
        return related("oidc-configuration", OidcConfiguration::new);
    }

    /** Returns the key's versions. */
    public RelatedList<HyokKeyVersion> keyVersions() {
        return relatedList("hyok-customer-key-versions", HyokKeyVersion::new);
    }
}

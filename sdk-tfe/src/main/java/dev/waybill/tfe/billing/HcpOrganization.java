package dev.waybill.tfe.billing;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import java.util.Optional;
import java.util.function.Function;

/**
 * An organization of the HashiCorp Cloud Platform, which can pay for those of HCP Terraform.
 *
 * @since 0.2
 */
public final class HcpOrganization extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public HcpOrganization(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns its owner's address. */
    public Optional<String> hcpOwnerEmail() {
        return optionalText("hcp-owner-email");
    }

    /** Tells whether the token's user administers it. */
    public boolean isHcpAdmin() {
        return flag("is-hcp-admin");
    }

    /** Returns the account that is billed. */
    public Related<ApiObject> defaultAccount() {
        return related("default-account", Function.identity());
    }

    /** Returns the plans that it pays for. */
    public RelatedList<FeatureSet> connectedPlans() {
        return relatedList("connected-plans", FeatureSet::new);
    }
}

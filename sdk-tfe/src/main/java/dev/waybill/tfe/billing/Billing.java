package dev.waybill.tfe.billing;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Optional;

/**
 * Reads what an organization pays for. Terraform Enterprise has none of this. Thread-safe.
 *
 * @since 0.2
 */
public final class Billing {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#billing()} does, which is the usual way here. */
    public Billing(Api api) {
        this.api = api;
    }

    /** Lists the plans on offer. */
    public PagedList<FeatureSet> listFeatureSets() {
        return api.get("/feature-sets").list(FeatureSet::new);
    }

    /** Lists the plans that an organization can have. */
    public PagedList<FeatureSet> listFeatureSets(String organization) {
        return api.get("/organizations/{}/feature-sets", organization).list(FeatureSet::new);
    }

    /** Reads a subscription by its id. */
    public Subscription readSubscription(String subscriptionId) {
        return api.get("/subscriptions/{}", subscriptionId).one(Subscription::new);
    }

    /** Reads an organization's subscription. */
    public Subscription readCurrentSubscription(String organization) {
        return api.get("/organizations/{}/subscription", organization).one(Subscription::new);
    }

    /** Changes the settings that the options name. */
    public Subscription updateSubscription(String organization, SubscriptionOptions options) {
        return api.patch("/organizations/{}/subscription", organization)
                .body("subscriptions", options)
                .one(Subscription::new);
    }

    /** Lists an organization's past invoices. */
    public PagedList<Invoice> listInvoices(String organization) {
        return api.get("/organizations/{}/invoices", organization).unpaged().list(Invoice::new);
    }

    /** Reads the invoice for the running period, or returns empty if there will be none. */
    public Optional<Invoice> readNextInvoice(String organization) {
        return api.get("/organizations/{}/invoices/next", organization).optional(Invoice::new);
    }

    /** Reads an organization of the HashiCorp Cloud Platform, or returns empty if the server tells of none. */
    public Optional<HcpOrganization> readHcpOrganization(String hcpOrganizationId) {
        return api.get("/account/hcp-organizations/{}", hcpOrganizationId).optional(HcpOrganization::new);
    }
}

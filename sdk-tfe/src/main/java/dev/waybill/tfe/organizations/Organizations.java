package dev.waybill.tfe.organizations;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiRequest;
import dev.waybill.tfe.PagedList;

/**
 * Calls on organizations, each identified by its name. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/organizations">API's page</a>.
 */
public final class Organizations {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#organizations()} does, which is the usual way here. */
    public Organizations(Api api) {
        this.api = api;
    }

    /** Lists the organizations that the token belongs to. */
    public PagedList<Organization> list() {
        return list(OrganizationListOptions.builder().build());
    }

    /** Is {@link #list()} for those that match. */
    public PagedList<Organization> list(OrganizationListOptions options) {
        return api.get("/organizations").query(options).list(Organization::new);
    }

    /** Reads an organization. */
    public Organization read(String organization, OrganizationInclude... includes) {
        return api.get("/organizations/{}", organization).include(includes).one(Organization::new);
    }

    /** Creates an organization owned by the caller. */
    public Organization create(OrganizationOptions options) {
        return api.post("/organizations").body("organizations", options).one(Organization::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public Organization update(String organization, OrganizationOptions options) {
        ApiRequest request = api.patch("/organizations/{}", organization).body("organizations", options);
        // After a rename, a repeat would miss the organization.
        return (options.attributes().has("name") ? request.once() : request).one(Organization::new);
    }

    /**
     * Deletes an organization with all its workspaces and state. The infrastructure that they manage is left behind.
     */
    public void delete(String organization) {
        api.delete("/organizations/{}", organization).send();
    }

    /** Counts the runs that are waiting and running. */
    public Capacity readCapacity(String organization) {
        return api.get("/organizations/{}/capacity", organization).one(Capacity::new);
    }

    /** Reads what the organization's plan allows. */
    public Entitlements readEntitlements(String organization) {
        return api.get("/organizations/{}/entitlement-set", organization).one(Entitlements::new);
    }
}

package dev.waybill.tfe.admin;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Collection;

/**
 * Calls on any organization of the installation. Thread-safe.
 *
 * @since 0.2
 */
public final class AdminOrganizations {

    private final Api api;

    AdminOrganizations(Api api) {
        this.api = api;
    }

    /** Lists all organizations. */
    public PagedList<AdminOrganization> list() {
        return list(AdminListOptions.builder().build());
    }

    /** Is {@link #list()} for those that match. */
    public PagedList<AdminOrganization> list(AdminListOptions options) {
        return api.get("/admin/organizations").query(options).list(AdminOrganization::new);
    }

    /** Reads an organization. */
    public AdminOrganization read(String organization) {
        return api.get("/admin/organizations/{}", organization).one(AdminOrganization::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public AdminOrganization update(String organization, AdminOrganizationOptions options) {
        return api.patch("/admin/organizations/{}", organization)
                .body("organizations", options)
                .one(AdminOrganization::new);
    }

    /** Deletes an organization with all its workspaces and their state, and leaves the infrastructure unmanaged. */
    public void forceDelete(String organization) {
        api.delete("/admin/organizations/{}", organization).send();
    }

    /** Lists the organizations that may use this one's modules. */
    public PagedList<AdminOrganization> listModuleConsumers(String organization) {
        return api.get("/admin/organizations/{}/relationships/module-consumers", organization)
                .list(AdminOrganization::new);
    }

    /** Lets exactly the organizations with these names use this one's modules. */
    public void replaceModuleConsumers(String organization, Collection<String> consumers) {
        api.patch("/admin/organizations/{}/relationships/module-consumers", organization)
                .identifiers("organizations", consumers)
                .send();
    }
}

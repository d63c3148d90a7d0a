package dev.waybill.tfe.admin;

import dev.waybill.tfe.Api;

/**
 * Leads to the calls that administer a whole installation of Terraform Enterprise. They need a site
 * administrator's token, and answer 404 to any other. Thread-safe.
 *
 * @since 0.2
 */
public final class Admin {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#admin()} does, which is the usual way here. */
    public Admin(Api api) {
        this.api = api;
    }

    /** Returns the calls on all organizations. */
    public AdminOrganizations organizations() {
        return new AdminOrganizations(api);
    }

    /** Returns the calls on all workspaces and their runs. */
    public AdminWorkspaces workspaces() {
        return new AdminWorkspaces(api);
    }

    /** Returns the calls on all users. */
    public AdminUsers users() {
        return new AdminUsers(api);
    }

    /** Returns the calls on the installation's settings and banners. */
    public AdminSettings settings() {
        return new AdminSettings(api);
    }

    /** Returns the calls on provisioning users from an identity provider. */
    public AdminScim scim() {
        return new AdminScim(api);
    }

    /** Returns the calls on the versions of Terraform that runs can use. */
    public ToolVersions terraformVersions() {
        return new ToolVersions(api, "terraform-versions");
    }

    /** Returns the calls on the versions of Sentinel that policy sets can use. */
    public ToolVersions sentinelVersions() {
        return new ToolVersions(api, "sentinel-versions");
    }

    /** Returns the calls on the versions of OPA that policy sets can use. */
    public ToolVersions opaVersions() {
        return new ToolVersions(api, "opa-versions");
    }
}

package dev.waybill.tfe.admin;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on any user of the installation. Thread-safe.
 *
 * @since 0.2
 */
public final class AdminUsers {

    private final Api api;

    AdminUsers(Api api) {
        this.api = api;
    }

    /** Lists all users. */
    public PagedList<AdminUser> list() {
        return list(AdminListOptions.builder().build());
    }

    /** Is {@link #list()} for those that match. */
    public PagedList<AdminUser> list(AdminListOptions options) {
        return api.get("/admin/users").query(options).list(AdminUser::new);
    }

    /** Stops a user from signing in and from using tokens. */
    public AdminUser suspend(String userId) {
        return api.post("/admin/users/{}/actions/suspend", userId).one(AdminUser::new);
    }

    /** Undoes {@link #suspend}. */
    public AdminUser unsuspend(String userId) {
        return api.post("/admin/users/{}/actions/unsuspend", userId).one(AdminUser::new);
    }

    /** Makes a user a site administrator. */
    public AdminUser grantAdmin(String userId) {
        return api.post("/admin/users/{}/actions/grant_admin", userId).one(AdminUser::new);
    }

    /** Undoes {@link #grantAdmin}. */
    public AdminUser revokeAdmin(String userId) {
        return api.post("/admin/users/{}/actions/revoke_admin", userId).one(AdminUser::new);
    }

    /** Lets a user who has lost their second factor sign in without it. */
    public AdminUser disableTwoFactor(String userId) {
        return api.post("/admin/users/{}/actions/disable_two_factor", userId).one(AdminUser::new);
    }

    /** Deletes a user. The server refuses for the only owner of an organization. */
    public void delete(String userId) {
        api.delete("/admin/users/{}", userId).send();
    }
}

package dev.waybill.tfe.notifications;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on the notification configurations of workspaces, projects and teams. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/notification-configurations">API's
 * page</a>.
 */
public final class NotificationConfigurations {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#notificationConfigurations()} does, which is the usual way here. */
    public NotificationConfigurations(Api api) {
        this.api = api;
    }

    /** Lists a workspace's configurations. */
    public PagedList<NotificationConfiguration> list(String workspaceId) {
        return api.get("/workspaces/{}/notification-configurations", workspaceId)
                .list(NotificationConfiguration::new);
    }

    /** Lists a project's configurations. */
    public PagedList<NotificationConfiguration> listForProject(String projectId) {
        return api.get("/projects/{}/notification-configurations", projectId)
                .unpaged()
                .list(NotificationConfiguration::new);
    }

    /** Lists a team's configurations. */
    public PagedList<NotificationConfiguration> listForTeam(String teamId) {
        return api.get("/teams/{}/notification-configurations", teamId).list(NotificationConfiguration::new);
    }

    /** Reads a configuration. */
    public NotificationConfiguration read(String configurationId) {
        return api.get("/notification-configurations/{}", configurationId).one(NotificationConfiguration::new);
    }

    /** Adds a configuration to a workspace, which can have 20. */
    public NotificationConfiguration create(String workspaceId, NotificationOptions options) {
        return api.post("/workspaces/{}/notification-configurations", workspaceId)
                .body("notification-configurations", options)
                .one(NotificationConfiguration::new);
    }

    /** Adds a configuration to a project. */
    public NotificationConfiguration createForProject(String projectId, NotificationOptions options) {
        return api.post("/projects/{}/notification-configurations", projectId)
                .body("notification-configurations", options)
                .one(NotificationConfiguration::new);
    }

    /** Adds a configuration to a team. */
    public NotificationConfiguration createForTeam(String teamId, NotificationOptions options) {
        return api.post("/teams/{}/notification-configurations", teamId)
                .body("notification-configurations", options)
                .one(NotificationConfiguration::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public NotificationConfiguration update(String configurationId, NotificationOptions options) {
        return api.patch("/notification-configurations/{}", configurationId)
                .body("notification-configurations", configurationId, options)
                .one(NotificationConfiguration::new);
    }

    /** Switches a configuration on. */
    public NotificationConfiguration enable(String configurationId) {
        return api.post("/notification-configurations/{}/actions/enable", configurationId)
                .one(NotificationConfiguration::new);
    }

    /**
     * Has the server send a test event, and fails unless the receiver accepts it. The server allows ten of these a
     * minute.
     */
    public NotificationConfiguration verify(String configurationId) {
        return api.post("/notification-configurations/{}/actions/verify", configurationId)
                .one(NotificationConfiguration::new);
    }

    /** Deletes a configuration. */
    public void delete(String configurationId) {
        api.delete("/notification-configurations/{}", configurationId).send();
    }
}

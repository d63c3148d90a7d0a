package dev.waybill.tfe.workspaces;

import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiRequest;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.ValidationException;
import dev.waybill.tfe.internal.Polling;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Creates, reads, changes, locks and deletes workspaces. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/workspaces">API's page</a>.
 */
public final class Workspaces {
    private static final String TYPE = "workspaces";
    private static final String BY_ID = "/workspaces/{}";
    private static final String BY_NAME = "/organizations/{}/workspaces/{}";
    private static final String CONSUMERS = "/workspaces/{}/relationships/remote-state-consumers";
    private static final Duration STATE_PROCESSING = Duration.ofMinutes(2);

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#workspaces()} does, which is the usual way here. */
    public Workspaces(Api api) {
        this.api = api;
    }

    /** Lists the workspaces of an organization that the token may see. */
    public PagedList<Workspace> list(String organization) {
        return list(organization, WorkspaceListOptions.builder().build());
    }

    /** Lists the workspaces of an organization that match. */
    public PagedList<Workspace> list(String organization, WorkspaceListOptions options) {
        return api.get("/organizations/{}/workspaces", organization)
                .query(options)
                .list(Workspace::new);
    }

    /** Creates a workspace with the default settings. */
    public Workspace create(String organization, String name) {
        return create(organization, WorkspaceOptions.builder().name(name).build());
    }

    /**
     * Creates a workspace.
     *
     * @throws ValidationException if the name is missing or taken, or the settings contradict each other
     */
    public Workspace create(String organization, WorkspaceOptions options) {
        return api.post("/organizations/{}/workspaces", organization)
                .body(TYPE, options)
                .one(Workspace::new);
    }

    /** Reads a workspace by name. */
    public Workspace read(String organization, String name, WorkspaceInclude... includes) {
        return api.get(BY_NAME, organization, name).include(includes).one(Workspace::new);
    }

    /** Reads a workspace by id. */
    public Workspace read(String workspaceId, WorkspaceInclude... includes) {
        return api.get(BY_ID, workspaceId).include(includes).one(Workspace::new);
    }

    /** Reads a workspace by name, or returns empty if there is none that the token may see. */
    public Optional<Workspace> find(String organization, String name, WorkspaceInclude... includes) {
        return api.get(BY_NAME, organization, name).include(includes).find(Workspace::new);
    }

    /** Changes the settings that the options hold, by id, and leaves the others. */
    public Workspace update(String workspaceId, WorkspaceOptions options) {
        return api.patch(BY_ID, workspaceId).body(TYPE, options).one(Workspace::new);
    }

    /** Changes the settings that the options hold, by name, and leaves the others. */
    public Workspace update(String organization, String name, WorkspaceOptions options) {
        ApiRequest request = api.patch(BY_NAME, organization, name).body(TYPE, options);
        // After a rename, a repeat would miss the workspace or find another under the old name.
        return (options.attributes().has("name") ? request.once() : request).one(Workspace::new);
    }

    /**
     * Deletes a workspace by id, unless it still manages resources. Waits up to two minutes for the server to finish
     * reading a fresh state, as it must just after a destroy.
     *
     * @throws ConflictException if the workspace is locked or manages resources, as its reason tells
     */
    public void safeDelete(String workspaceId) {
        onceStateIsProcessed(api.post("/workspaces/{}/actions/safe-delete", workspaceId)::send);
    }

    /** Is {@link #safeDelete(String)} by name. */
    public void safeDelete(String organization, String name) {
        onceStateIsProcessed(api.post("/organizations/{}/workspaces/{}/actions/safe-delete", organization, name)::send);
    }

    /** Deletes a workspace and its state by id. Any infrastructure stays behind, with nothing to manage it. */
    public void forceDelete(String workspaceId) {
        api.delete(BY_ID, workspaceId).send();
    }

    /** Is {@link #forceDelete(String)} by name. */
    public void forceDelete(String organization, String name) {
        api.delete(BY_NAME, organization, name).send();
    }

    /**
     * Takes the lock, which keeps runs pending and allows state to be uploaded.
     *
     * @throws ConflictException if anyone holds it already, the caller included
     */
    public Workspace lock(String workspaceId, String reason) {
        return api.post("/workspaces/{}/actions/lock", workspaceId)
                .body(Value.of(Map.of("reason", reason)))
                .one(Workspace::new);
    }

    /**
     * Releases the caller's own lock. Waits up to two minutes for a state that was just uploaded to be accepted.
     *
     * @throws ConflictException if a run, a team or another user holds the lock, or nobody does, as its reason tells
     */
    public Workspace unlock(String workspaceId) {
        return onceStateIsProcessed(
                () -> api.post("/workspaces/{}/actions/unlock", workspaceId).one(Workspace::new));
    }

    /** Releases the lock whoever holds it, which needs admin rights on the workspace. */
    public Workspace forceUnlock(String workspaceId) {
        return api.post("/workspaces/{}/actions/force-unlock", workspaceId).one(Workspace::new);
    }

    /** Has runs fetch private modules with one of the organization's SSH keys. */
    public Workspace assignSshKey(String workspaceId, String sshKeyId) {
        return setSshKey(workspaceId, Value.of(sshKeyId));
    }

    /** Has runs use no SSH key. */
    public Workspace unassignSshKey(String workspaceId) {
        return setSshKey(workspaceId, Value.NULL);
    }

    /** Lists the workspaces that may read this one's outputs, which is all of them where state is shared globally. */
    public PagedList<Workspace> listRemoteStateConsumers(String workspaceId) {
        return api.get(CONSUMERS, workspaceId).list(Workspace::new);
    }

    /** Lists only the consumers that were added one by one. */
    public PagedList<Workspace> listConfiguredRemoteStateConsumers(String workspaceId) {
        return api.get(CONSUMERS, workspaceId)
                .query("show_only_configured", true)
                .list(Workspace::new);
    }

    /** Lets more workspaces read this one's outputs. */
    public void addRemoteStateConsumers(String workspaceId, Collection<String> consumerIds) {
        api.post(CONSUMERS, workspaceId).identifiers(TYPE, consumerIds).send();
    }

    /** Lets exactly these workspaces read this one's outputs. */
    public void replaceRemoteStateConsumers(String workspaceId, Collection<String> consumerIds) {
        api.patch(CONSUMERS, workspaceId).identifiers(TYPE, consumerIds).send();
    }

    /** Stops these workspaces from reading this one's outputs. */
    public void removeRemoteStateConsumers(String workspaceId, Collection<String> consumerIds) {
        api.delete(CONSUMERS, workspaceId).identifiers(TYPE, consumerIds).send();
    }

    /** Lists the resources in the current state. */
    public PagedList<WorkspaceResource> listResources(String workspaceId) {
        return listResources(workspaceId, WorkspaceResourceListOptions.builder().build());
    }

    /** Lists the resources in the current state that match. */
    public PagedList<WorkspaceResource> listResources(String workspaceId, WorkspaceResourceListOptions options) {
        return api.get("/workspaces/{}/resources", workspaceId).query(options).list(WorkspaceResource::new);
    }

    private Workspace setSshKey(String workspaceId, Value keyId) {
        return api.patch("/workspaces/{}/relationships/ssh-key", workspaceId)
                .data(Map.of("type", TYPE, "attributes", Map.of("id", keyId)))
                .one(Workspace::new);
    }

    private <T> T onceStateIsProcessed(Supplier<T> request) {
        return new Polling(api, STATE_PROCESSING)
                .retrying(
                        request,
                        failure -> failure instanceof ConflictException conflict
                                && conflict.reason().equals(ConflictException.Reason.STATE_PROCESSING));
    }
}

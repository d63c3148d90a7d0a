package dev.waybill.tfe.stacks;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.io.InputStream;

/**
 * Calls on stacks and their state. Thread-safe.
 *
 * @since 0.2
 */
public final class Stacks {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#stacks()} does, which is the usual way here. */
    public Stacks(Api api) {
        this.api = api;
    }

    /** Lists an organization's stacks. */
    public PagedList<Stack> list(String organization) {
        return list(organization, StackListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<Stack> list(String organization, StackListOptions options) {
        return api.get("/organizations/{}/stacks", organization).query(options).list(Stack::new);
    }

    /** Reads a stack. */
    public Stack read(String stackId) {
        return api.get("/stacks/{}", stackId).one(Stack::new);
    }

    /** Creates a stack in a project. */
    public Stack create(String projectId, StackOptions options) {
        return api.post("/stacks")
                .body("stacks", options)
                .relate("project", "projects", projectId)
                .one(Stack::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public Stack update(String stackId, StackOptions options) {
        return api.patch("/stacks/{}", stackId).body("stacks", options).one(Stack::new);
    }

    /** Deletes a stack. The server refuses while it has deployments. */
    public void safeDelete(String stackId) {
        api.delete("/stacks/{}", stackId).send();
    }

    /** Deletes a stack regardless, and leaves its infrastructure unmanaged. */
    public void forceDelete(String stackId) {
        api.delete("/stacks/{}", stackId).query("force", true).send();
    }

    /** Makes a configuration from the head of the stack's branch, which starts its plans. */
    public Stack fetchLatest(String stackId) {
        return api.post("/stacks/{}/fetch-latest-from-vcs", stackId).one(Stack::new);
    }

    /** Lists the states of a stack's deployments. */
    public PagedList<StackState> listStates(String stackId) {
        return api.get("/stacks/{}/stack-states", stackId).list(StackState::new);
    }

    /** Reads what is known of a state. */
    public StackState readState(String stateId) {
        return api.get("/stack-states/{}", stateId).one(StackState::new);
    }

    /** Opens a state's description as JSON, which may hold secrets. The caller closes the stream. */
    public InputStream downloadStateDescription(String stateId) {
        return api.get("/stack-states/{}/description", stateId).stream().orElseGet(InputStream::nullInputStream);
    }
}

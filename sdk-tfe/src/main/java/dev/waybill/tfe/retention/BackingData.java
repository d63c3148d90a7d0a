package dev.waybill.tfe.retention;

import dev.waybill.tfe.Api;

/**
 * Deletes and restores the files behind one kind of object. The object itself remains. Thread-safe.
 *
 * @since 0.2
 */
public final class BackingData {
    private final String actions;
    private final char separator;

    private final Api api;

    BackingData(Api api, String collection, char separator) {
        this.api = api;
        this.actions = collection + "/{}/actions/";
        this.separator = separator;
    }

    /** Marks the files for deletion, which {@link #restore} can undo until the server collects them. */
    public void softDelete(String id) {
        act("soft-delete-backing-data", id);
    }

    /** Brings back files that were marked for deletion. */
    public void restore(String id) {
        act("restore-backing-data", id);
    }

    /** Deletes for good the files that were marked for deletion. */
    public void permanentlyDelete(String id) {
        act("permanently-delete-backing-data", id);
    }

    private void act(String action, String id) {
        api.post(actions + action.replace('-', separator), id).send();
    }
}

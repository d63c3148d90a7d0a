package dev.waybill.tfe.workspaces;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * Whoever holds the lock of a workspace: a run, a user or a team, as {@link #kind()} tells. For the rest of its fields,
 * view it as that model, as in {@code new Run(holder)}.
 */
public final class LockHolder extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public LockHolder(ApiObject source) {
        super(source);
    }

    /** Returns what sort of holder this is. */
    public LockHolderKind kind() {
        return LockHolderKind.of(resourceType());
    }

    /** Returns a user's username or a team's name, and empty for a run. */
    public Optional<String> name() {
        return optionalText("username").or(() -> optionalText("name"));
    }
}

package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.StoredFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What must be remembered about one object between syncs: the ids of what it owns, salted fingerprints of sensitive
 * values, and any run being followed. It holds no secret, but a weak one could be guessed from its fingerprint, so
 * keep it from strangers. Immutable.
 */
public final class SyncState {
    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade to read this sync state.");
    private static final SyncState EMPTY = new SyncState(Value.emptyMap().with("version", FORMAT.newest()));

    private final Value content;

    SyncState(Value content) {
        this.content = content;
    }

    /** The state of an object that has never been synced. */
    public static SyncState empty() {
        return EMPTY;
    }

    /** A state that takes over the existing object with this id, such as one that the operator made. */
    public static SyncState owning(String id) {
        return new SyncState(EMPTY.content.with("id", id));
    }

    /**
     * A state that carries on from the {@code status} of one of the operator's objects, and is empty if that has no id.
     * It owns the object, its agent tokens and the variable sets that the operator attached. A module whose generation
     * the operator has observed keeps its run, and starts no other.
     *
     * @throws InvalidInputException if the manifest is of another kind
     */
    public static SyncState fromManifest(Value manifest) {
        return OperatorStatus.read(manifest);
    }

    /**
     * Reads what {@link #toJson()} wrote.
     *
     * @throws InvalidInputException if it is something else, or comes from a newer release
     */
    public static SyncState parse(String json) {
        return from(Json.parse(json, "The sync state"));
    }

    static SyncState from(Value content) {
        FORMAT.require(content.location(), content);
        return new SyncState(content);
    }

    /** The server's id for the object, once it exists. */
    public Optional<String> id() {
        return content.find("id").map(Value::asString);
    }

    /** One line of JSON. Only its {@code version} member is documented; store it whole. */
    public String toJson() {
        return content.toJson();
    }

    Value content() {
        return content;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SyncState that && content.equals(that.content);
    }

    @Override
    public int hashCode() {
        return content.hashCode();
    }

    @Override
    public String toString() {
        return "SyncState[" + id().orElse("") + "]";
    }
}

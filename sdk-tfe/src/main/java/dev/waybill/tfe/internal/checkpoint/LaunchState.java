package dev.waybill.tfe.internal.checkpoint;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How far a unit has got with creating its run. */
public final class LaunchState {

    /** The key in the run's tag. */
    public @Nullable String key;

    /** A digest of what was asked for. */
    public @Nullable String request;

    /** The source's revision, or else the id of the workspace's configuration version. */
    public @Nullable String configuration;

    /** A digest of the workspace's variables. */
    public @Nullable String variables;

    /** The id of the uploaded configuration version. */
    public @Nullable String upload;

    public @Nullable Instant creationSentAt;
    public @Nullable Instant notBefore;

    /** Whether the run list has been searched for an earlier run. */
    public boolean surveyed;

    public boolean superseded;
    public int attempt;

    void exchange(StoredFields fields) {
        key = fields.text("key", key);
        request = fields.text("request", request);
        configuration = fields.text("configuration", configuration);
        variables = fields.text("variables", variables);
        upload = fields.text("upload", upload);
        creationSentAt = fields.instant("creationSentAt", creationSentAt);
        notBefore = fields.instant("notBefore", notBefore);
        surveyed = fields.flag("surveyed", surveyed);
        superseded = fields.flag("superseded", superseded);
        attempt = fields.count("attempt", attempt);
    }
}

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

    /** How often the creation was sent again, because it got no answer and no run appeared. */
    public int resends;

    /** Whether the run list has been searched for an earlier run. */
    public boolean surveyed;

    public boolean superseded;
    public int attempt;

    /** Random. Keys are derived from it, so that a repeated step picks the same key, and nobody else can foresee one. */
    public @Nullable String seed;

    /** Whether an earlier call may have made the run and died before it could say so. */
    public boolean mayRepeat;

    /** Whether an earlier run that may have been ending has been given the time to. */
    public boolean lookedAgain;

    /** The token of a turn at the workspace that may not have been given back. */
    public @Nullable String turn;

    /** Whether the run was created here, and has yet to be checked for a race. */
    public boolean created;

    /** Whether the run was found, and its creator may have left its turn behind. */
    public boolean found;

    /** The ids of runs that must not apply, separated by spaces. */
    public @Nullable String unwanted;

    /** Why the request fails once the unwanted runs have been stopped. */
    public @Nullable String failure;

    /** What the result must say about how the run was made. */
    public @Nullable String caveat;

    /** The sensitive inputs whose workspace variables were given a new value, separated by a comma and a space. */
    public @Nullable String stored;

    void exchange(StoredFields fields) {
        key = fields.text("key", key);
        request = fields.text("request", request);
        configuration = fields.text("configuration", configuration);
        variables = fields.text("variables", variables);
        upload = fields.text("upload", upload);
        creationSentAt = fields.instant("creationSentAt", creationSentAt);
        notBefore = fields.instant("notBefore", notBefore);
        resends = fields.count("resends", resends);
        surveyed = fields.flag("surveyed", surveyed);
        superseded = fields.flag("superseded", superseded);
        attempt = fields.count("attempt", attempt);
        seed = fields.text("seed", seed);
        mayRepeat = fields.flag("mayRepeat", mayRepeat);
        lookedAgain = fields.flag("lookedAgain", lookedAgain);
        turn = fields.text("turn", turn);
        created = fields.flag("created", created);
        found = fields.flag("found", found);
        unwanted = fields.text("unwanted", unwanted);
        failure = fields.text("failure", failure);
        caveat = fields.text("caveat", caveat);
        stored = fields.text("stored", stored);
    }
}

package dev.waybill.tfe.internal.checkpoint;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.StoredFormat;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one step must tell the next, which may be in another process. A step records what it is about to
 * send before sending it, so that a lost reply leaves a trace. Stored as flat, versioned JSON with no secrets.
 */
public final class Checkpoint {
    private static final String NAME = "The run checkpoint";
    private static final StoredFormat FORMAT =
            new StoredFormat(1, "To go on, upgrade Waybill, or follow the run by its id.");

    public final WatchState watch = new WatchState();
    public final LaunchState launch = new LaunchState();
    public final SearchState search = new SearchState();

    /** Where a run is to be created or found; null if it was given by its id. */
    public @Nullable String workspace;

    /** When the current wait began; null while a person is awaited, as that time does not count. */
    public @Nullable Instant since;

    /** Since when the workspace has shown no sign of getting a run. */
    public @Nullable Instant idleSince;

    /** Reads {@link #toText()}, or a bare run id. */
    public static Checkpoint parse(String text) {
        Checkpoint read = new Checkpoint();
        if (text.strip().startsWith("{")) {
            Value json = Json.parse(text, NAME);
            FORMAT.require(NAME, json);
            read.exchange(new StoredFields(json));
        } else {
            read.watch.run = text.strip();
        }
        return read;
    }

    public String toText() {
        StoredFields fields = new StoredFields(Value.emptyMap());
        exchange(fields);
        return Value.of(fields.noted).with("version", FORMAT.newest()).toJson();
    }

    /** Stops the deadline's clock until the next step. */
    public Checkpoint paused() {
        since = null;
        idleSince = null;
        return this;
    }

    /** Forgets the run, and how it was created, to create or follow another. */
    public void forgetRun() {
        watch.run = null;
        watch.url = null;
        watch.confirmationSentAt = null;
        watch.confirmed = false;
        watch.held = false;
        watch.started = false;
        watch.planLogOffset = 0;
        watch.applyLogOffset = 0;
        launch.configuration = null;
        launch.variables = null;
        launch.upload = null;
        launch.creationSentAt = null;
        launch.resends = 0;
        launch.surveyed = false;
        launch.superseded = false;
        launch.caveat = null;
        launch.lookedAgain = false;
        search.surveyed = false;
    }

    private void exchange(StoredFields fields) {
        since = fields.instant("since", since);
        watch.exchange(fields);
        workspace = fields.text("workspace", workspace);
        launch.exchange(fields);
        search.exchange(fields);
        idleSince = fields.instant("idleSince", idleSince);
    }
}

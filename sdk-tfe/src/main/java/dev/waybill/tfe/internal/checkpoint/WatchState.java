package dev.waybill.tfe.internal.checkpoint;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The run being followed, and what has been done about it. */
public final class WatchState {
    public @Nullable String run;
    public @Nullable String url;

    /** A digest of what the listener heard last. */
    public @Nullable String reported;

    public @Nullable Instant confirmationSentAt;
    public boolean confirmed;

    /** Whether it waited for a person at the last poll. */
    public boolean held;

    /** Whether it has been seen to leave the queue, after which its workspace is of no interest. */
    public boolean started;

    public long planLogOffset;
    public long applyLogOffset;

    void exchange(StoredFields fields) {
        run = fields.text("run", run);
        url = fields.text("url", url);
        reported = fields.text("reported", reported);
        confirmationSentAt = fields.instant("confirmationSentAt", confirmationSentAt);
        confirmed = fields.flag("confirmed", confirmed);
        held = fields.flag("held", held);
        started = fields.flag("started", started);
        planLogOffset = fields.number("planLogOffset", planLogOffset);
        applyLogOffset = fields.number("applyLogOffset", applyLogOffset);
    }
}

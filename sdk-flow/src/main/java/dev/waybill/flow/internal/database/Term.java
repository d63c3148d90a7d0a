package dev.waybill.flow.internal.database;

import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestStatus;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * One replica's turn at stepping a Promise's requests. Each of its statements holds only while no later term has begun,
 * so a replica that stalled and was replaced can neither read a request nor save a step.
 */
public record Term(Database database, String promise, String holder) {
    /** What came of saving a step. */
    public enum Saved {
        WHOLE,
        /** The request was changed meanwhile, so only the progress was kept, for the next step to tidy up after. */
        OVERTAKEN,
        /** The term has ended. */
        NOTHING
    }

    private static final String IN_TERM =
            " AND EXISTS (SELECT 1 FROM waybill_terms t WHERE t.promise = waybill_requests.promise AND t.holder = ?)";

    /** Ends any earlier term. */
    public static Term begin(Database database, String promise) {
        String holder = UUID.randomUUID().toString();
        if (database.update("UPDATE waybill_terms SET holder = ? WHERE promise = ?", holder, promise) == 0) {
            database.insert("INSERT INTO waybill_terms (promise, holder, wakes) VALUES (?, ?, 0)", promise, holder);
        }
        return new Term(database, promise, holder);
    }

    /** Tells whichever replica holds the term that a run has changed. */
    public static void wake(Database database, String promise) {
        database.update("UPDATE waybill_terms SET wakes = wakes + 1 WHERE promise = ?", promise);
    }

    /** How often {@link #wake} has been called; empty if this term has ended. */
    public Optional<Long> wakes() {
        return database
                .query(
                        "SELECT wakes FROM waybill_terms WHERE promise = ? AND holder = ?",
                        row -> row.getLong(1),
                        promise,
                        holder)
                .stream()
                .findFirst();
    }

    public List<RequestKey> active() {
        return keysWhere("active");
    }

    public List<RequestKey> fresh() {
        return keysWhere("fresh");
    }

    public Optional<RequestRow> read(RequestKey key) {
        return database
                .query(
                        "SELECT * FROM waybill_requests WHERE id = ? AND active" + IN_TERM,
                        RequestRow::read,
                        key.id(),
                        holder)
                .stream()
                .findFirst();
    }

    public Saved save(RequestRow before, RequestStatus status) {
        String id = before.key().id();
        String progress = status.checkpoint().or(before::progress).orElse(null);
        boolean active = !status.phase().isFinal();
        int changed = status.phase().equals(RequestPhase.DELETED)
                ? database.update(
                        "DELETE FROM waybill_requests WHERE id = ? AND revision = ?" + IN_TERM,
                        id,
                        before.revision(),
                        holder)
                : database.update(
                        "UPDATE waybill_requests SET fresh = FALSE, active = ?, status = ?, progress = ?, approved_plan = ?"
                                + " WHERE id = ? AND revision = ?" + IN_TERM,
                        active,
                        RequestTable.textOf(status),
                        progress,
                        active ? before.approvedPlan().orElse(null) : null,
                        id,
                        before.revision(),
                        holder);
        if (changed > 0) {
            return Saved.WHOLE;
        }
        return database.update("UPDATE waybill_requests SET progress = ? WHERE id = ?" + IN_TERM, progress, id, holder)
                        > 0
                ? Saved.OVERTAKEN
                : Saved.NOTHING;
    }

    private List<RequestKey> keysWhere(String flag) {
        return database.query(
                "SELECT promise, namespace, name FROM waybill_requests WHERE promise = ? AND " + flag + " = TRUE",
                RequestRow::keyOf,
                promise);
    }
}

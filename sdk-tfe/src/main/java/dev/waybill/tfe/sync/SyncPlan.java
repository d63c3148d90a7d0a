package dev.waybill.tfe.sync;

import dev.waybill.core.WaybillException;
import dev.waybill.tfe.sync.internal.frame.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** The changes that one step of a sync would make, to show and then to apply. Thread-safe. */
public final class SyncPlan {
    private final Session session;
    private final Turns turns;
    private final List<SyncChange> changes;
    private final List<String> notes;
    private final AtomicBoolean applied = new AtomicBoolean();

    SyncPlan(Session session, Turns turns) {
        this.session = session;
        this.turns = turns;
        this.changes = session.steps().stream().map(SyncChange::new).toList();
        this.notes = session.notes();
    }

    /** In the order in which they would be made. */
    public List<SyncChange> changes() {
        return changes;
    }

    /** Whether the server would be left as it is. Apply the plan all the same: it may have something to remember. */
    public boolean isEmpty() {
        return changes.isEmpty();
    }

    /**
     * Makes these changes and no others, saving the state as it goes. It stops at the first failure and keeps what was
     * done. A plan can be applied once.
     *
     * @throws WaybillException if a change fails, if another plan is being applied with the same store, or if the
     * stored state is no longer the one that was planned from
     */
    public SyncResult apply() {
        return applyAfter(List.of());
    }

    /** The result lists the changes of {@code earlier} steps before this one's. */
    SyncResult applyAfter(List<SyncChange> earlier) {
        if (applied.getAndSet(true)) {
            throw new WaybillException("The plan for " + session.spec() + " has been applied already. Plan again.");
        }
        Session.Outcome outcome = session.changesNothing() ? session.apply() : applyAlone();
        Stream<SyncChange> made = outcome.made().stream().map(SyncChange::new);
        return new SyncResult(outcome, Stream.concat(earlier.stream(), made).toList());
    }

    private Session.Outcome applyAlone() {
        Optional<Session.Outcome> outcome = session.store() instanceof GuardedStore store
                ? store.alone(session::apply)
                : turns.alone(session.spec(), session::apply);
        return outcome.orElseThrow(() -> new WaybillException(
                "Another sync of " + session.spec() + " is making changes. Plan again once it has finished."));
    }

    /** The diff, for people. Sensitive values are masked. */
    @Override
    public String toString() {
        int count = changes.size();
        List<String> lines = new ArrayList<>();
        lines.add(session.spec() + ": " + (count == 0 ? "no" : count) + (count == 1 ? " change" : " changes"));
        changes.forEach(change -> change.toString().lines().forEach(line -> lines.add("  " + line)));
        notes.forEach(note -> lines.add("  " + note));
        return String.join("\n", lines);
    }
}

package dev.waybill.gitstate.internal.dispatch;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.gitstate.FileChange;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.gitstate.internal.Accessor.PlacedGroup;
import dev.waybill.gitstate.internal.layout.Layout;
import dev.waybill.gitstate.internal.layout.StoreContents;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.record.WorkEntry;
import dev.waybill.gitstate.internal.record.WorkName;
import dev.waybill.gitstate.internal.store.Job;
import dev.waybill.gitstate.internal.store.Topic;
import dev.waybill.gitstate.internal.store.Transaction;
import dev.waybill.scheduling.WorkId;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One job's turn at a store: what it may edit, and how it commits and reports that. */
record Stage(Store store, Transaction transaction, StoreContents contents) {
    /** How to find the revision that last changed a placement. */
    private record Trace(PlacedGroup placed, String mark, List<String> paths) {}

    Transaction.Proposal propose(Choices options, MessageTemplate.Subject subject) {
        MessageTemplate message = Objects.requireNonNullElse(options.message(), store.message());
        return transaction.propose(options.author(), message.render(subject, options.trailers()));
    }

    void about(WorkId work, boolean withdrawing, Choices options) {
        String title = (withdrawing ? "Withdraw " : "Deliver ") + work;
        about(work.toString(), title, contents.record().fileOf(work), options);
    }

    void about(String key, String title, @Nullable String ownFile, Choices options) {
        transaction.about(new Topic(key, title, ownFile, contents.record().version(), options.review()));
    }

    /** The edits so far, less those of the record. */
    List<FileChange> changes(boolean withContent) {
        return contents.draft().changes().entrySet().stream()
                .filter(change -> !contents.record().holds(change.getKey()))
                .map(change -> API.change(
                        store.handle(),
                        change.getKey(),
                        change.getValue(),
                        withContent ? contents.draft().readOriginal(change.getKey()) : Optional.empty(),
                        withContent ? contents.draft().read(change.getKey()) : Optional.empty()))
                .toList();
    }

    /** Describes placements now, and finds their revisions when there is a history to ask. It keeps nothing of the draft. */
    Job.Outcome<List<StoredPlacement>> describe(List<WorkEntry> works) {
        return traced(works.stream().flatMap(work -> traces(work).stream()).toList());
    }

    /** The same for the whole store, by work. Its entries are not all held at once, which would double the memory. */
    Job.Outcome<List<StoredPlacement>> describeAll() {
        return traced(contents.record().works(this::traces).stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(trace -> trace.placed().work().toString()))
                .toList());
    }

    private List<Trace> traces(WorkEntry work) {
        return work.placements().stream().map(held -> trace(work.name(), held)).toList();
    }

    /** As {@link #describe}, for placements that have ended. Their paths may be another's by now, so the record tells of them. */
    Job.Outcome<List<StoredPlacement>> describeRemoved(WorkName work, List<Placement> removed) {
        List<String> paths = List.of(contents.record().fileOf(work.id()));
        return traced(removed.stream()
                .map(gone -> new Trace(placed(work, gone), gone.mark(), paths))
                .toList());
    }

    private Job.Outcome<List<StoredPlacement>> traced(List<Trace> traces) {
        Object handle = store.handle();
        return history -> traces.stream()
                .map(trace -> API.placement(
                        handle,
                        trace.placed(),
                        trace.mark().isEmpty()
                                ? null
                                : history.lastChange(trace.mark(), trace.paths())
                                        .orElse(null)))
                .toList();
    }

    /** With neither a mark nor a file of its own, a placement's changes show only in the record. */
    private Trace trace(WorkName work, Placement placement) {
        PlacedGroup placed = placed(work, placement);
        boolean empty = placed.files().isEmpty();
        if (placement.mark().equals(Placement.NO_MARK)
                && (empty || placement.location().isAggregated())) {
            return new Trace(placed, placement.mark(), List.of(contents.record().fileOf(work.id())));
        }
        boolean ownDirectory = placement.location().isNested() && !empty;
        return new Trace(placed, placement.mark(), ownDirectory ? List.of(placed.directory()) : placed.files());
    }

    PlacedGroup placed(WorkName work, Placement placement) {
        Layout layout = Layout.of(contents, work, placement.location());
        String directory = layout.directory(placement);
        return new PlacedGroup(
                work.id(),
                work.of(placement),
                placement.assignment(),
                directory.isEmpty() ? "." : directory,
                layout.paths(placement));
    }
}

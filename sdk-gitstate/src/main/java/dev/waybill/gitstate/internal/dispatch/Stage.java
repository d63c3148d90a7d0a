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
import dev.waybill.gitstate.internal.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One job's turn at a store: what it may edit, and how it commits and reports that. */
record Stage(Store store, Transaction transaction, StoreContents contents) {
    Transaction.Proposal propose(Choices options, MessageTemplate.Subject subject) {
        MessageTemplate message = Objects.requireNonNullElse(options.message(), store.message());
        return transaction.propose(options.author(), message.render(subject, options.trailers()));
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
        Object handle = store.handle();
        List<Map.Entry<PlacedGroup, String>> marked = works.stream()
                .flatMap(work ->
                        work.placements().stream().map(held -> Map.entry(placed(work.name(), held), held.mark())))
                .toList();
        return history -> marked.stream()
                .map(held -> API.placement(
                        handle, held.getKey(), held.getValue().isEmpty() ? null : history.marked(held.getValue())))
                .toList();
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

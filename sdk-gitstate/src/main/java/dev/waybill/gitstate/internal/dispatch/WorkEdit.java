package dev.waybill.gitstate.internal.dispatch;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.FileSet;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.FileChange;
import dev.waybill.gitstate.PullRequest;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.gitstate.internal.Accessor.PlacedGroup;
import dev.waybill.gitstate.internal.Accessor.StoredFile;
import dev.waybill.gitstate.internal.layout.DestinationFiles;
import dev.waybill.gitstate.internal.layout.Layout;
import dev.waybill.gitstate.internal.layout.StoreContents;
import dev.waybill.gitstate.internal.layout.Takeover;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.record.WorkEntry;
import dev.waybill.gitstate.internal.record.WorkName;
import dev.waybill.gitstate.internal.store.Job;
import dev.waybill.gitstate.internal.store.Transaction;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.Assignment;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkloadGroup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Changes one work's placements in one store, as one commit. */
final class WorkEdit {
    /** What to do in one store. A placement that moves is in both lists. */
    record Steps(List<Placement> removals, List<Write> writes) {
        boolean isEmpty() {
            return removals.isEmpty() && writes.isEmpty();
        }
    }

    record Write(WorkloadGroup group, Location location) {}

    private final Stage stage;
    private final StoreContents contents;
    private final FileTree draft;
    private final WorkEntry before;
    private final Map<Assignment, Placement> placements = new LinkedHashMap<>();
    private final List<Placement> removed = new ArrayList<>();
    private final boolean withdrawing;
    private boolean wroteFiles;

    /** If the record does not know the work, {@code locations} are searched for what Kratix wrote. */
    WorkEdit(Stage stage, Work work, boolean withdrawing, List<Location> locations) {
        this.stage = stage;
        this.withdrawing = withdrawing;
        this.contents = stage.contents();
        this.draft = contents.draft();
        this.before = contents.record()
                .work(work.id())
                .orElseGet(() -> new Takeover(contents, work, withdrawing).find(locations));
        before.placements().forEach(placement -> placements.put(placement.assignment(), placement));
    }

    /** The placements that the store held before this edit. */
    List<Placement> existing() {
        return before.placements();
    }

    /** The placements that it holds after {@link #apply}. */
    List<Placement> remaining() {
        return List.copyOf(placements.values());
    }

    /** What a repeated withdrawal reports: the placements of these that the earlier one ended. */
    Job.Outcome<Delivery> repeat(Predicate<Placement> concerned) {
        WorkEntry earlier =
                contents.record().removed(before.name().id()).orElse(new WorkEntry(before.name(), List.of(), false));
        return outcome(
                stage.describeRemoved(
                        earlier.name(),
                        earlier.placements().stream().filter(concerned).toList()),
                List.of(),
                Job.known(Optional.empty()));
    }

    /** Carries out the steps in the draft, and commits it unless this is a preview. */
    Job.Outcome<Delivery> apply(
            Steps steps, Choices options, Function<Location, FileSet> placeholders, boolean preview) {
        for (Write write : steps.writes()) {
            Location location = write.location();
            if (location.isFlat()) {
                options.guard().inspect(location.destination(), write.group().files(), () -> filesIn(location));
            }
        }
        DestinationFiles ownFiles = new DestinationFiles(contents);
        steps.removals().forEach(placement -> remove(placement, options.keepsFiles()));
        for (Write write : steps.writes()) {
            int edits = draft.editCount();
            ownFiles.keepPlaceholder(write.location(), placeholders.apply(write.location()));
            write(write, options.overwritesUnowned(), edits);
        }
        removed.forEach(gone -> ownFiles.keepPlaceholder(
                gone.location(),
                options.placeholderOr(
                        placeholders.apply(gone.location()), gone.location().destination())));

        List<FileChange> changes = stage.changes(preview);
        if (preview) {
            return outcome(changes, Optional.empty());
        }
        Transaction.Proposal proposal =
                stage.propose(options, subject(!steps.writes().isEmpty() && changes.isEmpty()));
        placements.replaceAll(
                (key, placement) -> placement.mark().isEmpty() ? placement.withMark(proposal.mark()) : placement);
        boolean released = before.released() || (options.keepsFiles() && !removed.isEmpty());
        contents.record().put(new WorkEntry(before.name(), List.copyOf(placements.values()), released));
        recordRemovals(proposal.mark());
        return outcome(changes, proposal.commit());
    }

    private List<StoredFile> filesIn(Location location) {
        return draft.list(location.directory()).stream()
                .filter(FileTree.Entry::isFile)
                .map(file -> new StoredFile(
                        file.name(),
                        file,
                        () -> draft.read(location.resolve(file.name())).orElse(new byte[0])))
                .toList();
    }

    /** A withdrawal's removals are remembered until the work is next written. */
    private void recordRemovals(String mark) {
        Map<Assignment, Placement> ended = new LinkedHashMap<>();
        if (withdrawing) {
            if (removed.isEmpty()) {
                return;
            }
            contents.record().removed(before.name().id()).stream()
                    .flatMap(earlier -> earlier.placements().stream())
                    .forEach(gone -> ended.put(gone.assignment(), gone));
            removed.forEach(gone -> ended.put(gone.assignment(), gone.withMark(mark)));
        } else if (placements.isEmpty()) {
            return;
        }
        contents.record().putRemoved(before.name(), List.copyOf(ended.values()));
    }

    private void remove(Placement placement, boolean keepFiles) {
        Layout layout = layout(placement);
        int edits = draft.editCount();
        if (keepFiles) {
            layout.release(placement);
        } else {
            wroteFiles |= layout.remove(placement);
        }
        if (placements.remove(placement.assignment()) != null || draft.editCount() != edits) {
            removed.add(placement);
        }
    }

    private void write(Write write, boolean overwriteUnowned, int editsBefore) {
        Placement fresh = Placement.empty(write.group().directory(), write.location());
        Placement old = placements.getOrDefault(fresh.assignment(), fresh);
        FileSet files = write.group().files();
        wroteFiles |= layout(fresh)
                .write(new Placement(old.group(), write.location(), old.files(), ""), files, overwriteUnowned);
        Map<String, ContentId> ids = new LinkedHashMap<>();
        files.paths().forEach(file -> ids.put(file, ContentId.of(files.bytes(file))));
        boolean same = draft.editCount() == editsBefore && ids.equals(old.files());
        placements.put(
                fresh.assignment(),
                same && !old.mark().isEmpty() ? old : new Placement(old.group(), write.location(), ids, ""));
    }

    private MessageTemplate.Subject subject(boolean onlyRecorded) {
        List<Placement> changed = Stream.concat(
                        placements.values().stream()
                                .filter(placement -> placement.mark().isEmpty()),
                        removed.stream())
                .toList();
        WorkName work = before.name();
        return new MessageTemplate.Subject(
                wroteFiles || onlyRecorded,
                changed.size() == 1 ? work.of(changed.get(0)) : work.name(),
                work.id(),
                changed.stream()
                        .map(placement -> placement.location().destination())
                        .distinct()
                        .sorted()
                        .toList());
    }

    private Job.Outcome<Delivery> outcome(List<FileChange> changes, Optional<String> commit) {
        Object handle = stage.store().handle();
        List<PlacedGroup> ended = removed.stream()
                .map(placement -> stage.placed(before.name(), placement))
                .toList();
        Job.Outcome<Optional<String>> made = history -> changes.isEmpty()
                ? commit
                : commit.or(() -> history.pullRequest().flatMap(PullRequest::commit));
        Job.Outcome<List<StoredPlacement>> gone = history -> ended.stream()
                .map(placed ->
                        API.placement(handle, placed, made.finish(history).orElse(null)))
                .toList();
        return outcome(gone, changes, made);
    }

    /** The outcome keeps nothing of the draft, since it lives until the push is answered. */
    private Job.Outcome<Delivery> outcome(
            Job.Outcome<List<StoredPlacement>> gone, List<FileChange> changes, Job.Outcome<Optional<String>> commit) {
        WorkName work = before.name();
        Job.Outcome<List<StoredPlacement>> held = stage.describe(List.of(new WorkEntry(work, remaining(), false)));
        return history -> API.delivery(
                work.id(),
                null,
                held.finish(history),
                gone.finish(history),
                changes,
                commit.finish(history).stream().toList(),
                "",
                history.pullRequest());
    }

    private Layout layout(Placement placement) {
        return Layout.of(contents, before.name(), placement.location());
    }
}

package dev.waybill.gitstate;

import dev.waybill.core.FileSet;
import dev.waybill.scheduling.Assignment;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkloadGroup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;

/** Changes one work's placements in one store, as one commit. */
final class WorkEdit {
    /** What to do in one store. A placement that moves is in both lists. */
    record Steps(List<Placement> removals, List<Write> writes) {
        boolean isEmpty() {
            return removals.isEmpty() && writes.isEmpty();
        }
    }

    record Write(WorkloadGroup group, Location location) {}

    private final GitStateStore store;
    private final Transaction transaction;
    private final Draft draft;
    private final WorkEntry before;
    private final Map<Assignment, Placement> placements = new LinkedHashMap<>();
    private final List<Placement> removed = new ArrayList<>();
    private boolean wroteFiles;

    /** If the record does not know the work, {@code locations} are searched for what Kratix wrote. */
    WorkEdit(GitStateStore store, Transaction transaction, Work work, boolean withdrawing, List<Location> locations) {
        this.store = store;
        this.transaction = transaction;
        this.draft = transaction.draft();
        this.before = transaction
                .record()
                .work(work.id())
                .orElseGet(() -> new Takeover(transaction, work, withdrawing).find(locations));
        before.placements().forEach(placement -> placements.put(placement.assignment(), placement));
    }

    /** The placements that the store held before this edit. */
    List<Placement> existing() {
        return before.placements();
    }

    /** Carries out the steps in the draft, and commits it unless this is a preview. */
    Job.Outcome<Delivery> apply(
            Steps steps, DeliveryOptions options, Function<Location, FileSet> placeholders, boolean preview) {
        Fixtures fixtures = new Fixtures(transaction);
        steps.removals().forEach(placement -> remove(placement, options.keepsFiles()));
        for (Write write : steps.writes()) {
            int edits = draft.editCount();
            fixtures.keepPlaceholder(write.location(), placeholders.apply(write.location()));
            write(write, options.overwritesUnowned(), edits);
        }
        removed.forEach(gone -> fixtures.keepPlaceholder(gone.location(), placeholders.apply(gone.location())));

        List<FileChange> changes = FileChange.listOf(store, transaction);
        if (preview) {
            return outcome(changes, Optional.empty());
        }
        CommitHeader header =
                transaction.header(options, subject(!steps.writes().isEmpty() && changes.isEmpty()));
        placements.replaceAll(
                (key, placement) -> placement.mark().isEmpty() ? placement.withMark(header.mark()) : placement);
        boolean released = before.released() || (options.keepsFiles() && !removed.isEmpty());
        transaction.record().put(new WorkEntry(before.name(), List.copyOf(placements.values()), released));
        return outcome(changes, transaction.commit(header));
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
        Map<String, ObjectId> ids = new LinkedHashMap<>();
        files.paths()
                .forEach(file -> ids.put(file, GitObject.blob(files.bytes(file)).id()));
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

    /** The outcome keeps nothing of the draft, since it lives until the push is answered. */
    private Job.Outcome<Delivery> outcome(List<FileChange> changes, Optional<String> commit) {
        WorkName work = before.name();
        GitStateStore target = store;
        List<Function<History, StoredPlacement>> held = placements.values().stream()
                .map(placement -> StoredPlacement.describe(target, transaction, work, placement))
                .toList();
        List<StoredPlacement> gone = removed.stream()
                .map(placement -> new StoredPlacement(target, work, placement, layout(placement)).withCommit(commit))
                .toList();
        return history -> new Delivery(
                work.id(),
                null,
                held.stream().map(placement -> placement.apply(history)).toList(),
                gone,
                changes,
                commit.stream().toList());
    }

    private Layout layout(Placement placement) {
        return Layout.of(transaction, before.name(), placement.location());
    }
}

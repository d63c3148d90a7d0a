package dev.waybill.gitstate.internal.dispatch;

import dev.waybill.core.FileSet;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.Drift;
import dev.waybill.gitstate.FileChange;
import dev.waybill.gitstate.PullRequest;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.gitstate.internal.layout.DestinationFiles;
import dev.waybill.gitstate.internal.layout.DriftCheck;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.store.Job;
import dev.waybill.gitstate.internal.store.Revisions;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.Assignment;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import dev.waybill.scheduling.WorkloadGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What can be asked of one store with no scheduler. Each call blocks until it has landed. */
public record StoreOperations(Store store) {
    /** What a repair did, and the revision that it made. */
    public record Repairing(DriftCheck.Repaired drift, Optional<String> revision, Optional<PullRequest> pullRequest) {}

    /** The revision that a migration made, or the pull request that carries it. */
    public record Migrating(Optional<String> revision, Optional<PullRequest> pullRequest) {}

    public Optional<String> head() {
        return store.read(stage -> Job.known(stage.transaction().tip()));
    }

    /** As {@link Revisions#contains}. */
    public Optional<Boolean> contains(String revision, String other) {
        return store.read(stage -> history -> history.contains(revision, other));
    }

    /** The latest of those revisions that the store has. */
    public Optional<String> latest(List<String> revisions) {
        return store.read(stage -> history -> revisions.stream()
                .filter(revision -> history.contains(revision, revision).isPresent())
                .reduce((one, other) -> history.contains(one, other).orElseThrow() ? one : other));
    }

    public List<StoredPlacement> placements() {
        return store.read(Stage::describeAll);
    }

    public List<StoredPlacement> placements(WorkId work) {
        return store.read(stage ->
                stage.describe(stage.contents().record().work(work).stream().toList()));
    }

    public Delivery write(Destination destination, Work work, WorkloadGroup group, Choices options) {
        Location location = store.locate(destination);
        return replace(work, group.directory(), location, List.of(new WorkEdit.Write(group, location)), options);
    }

    public Delivery delete(Destination destination, Work work, String group, Choices options) {
        return replace(work, group, store.locate(destination), List.of(), options);
    }

    /** Removes a group's placement in one destination, unless it is written again in the same place. */
    private Delivery replace(Work work, String group, Location location, List<WorkEdit.Write> writes, Choices options) {
        Assignment assignment = Assignment.of(group, location.destination());
        return store.write(stage -> {
            WorkEdit edit = new WorkEdit(stage, work, writes.isEmpty(), List.of(location));
            List<Placement> removals = edit.existing().stream()
                    .filter(held -> held.assignment().equals(assignment)
                            && (writes.isEmpty() || !held.location().isSamePlace(location)))
                    .toList();
            if (writes.isEmpty() && removals.isEmpty()) {
                return edit.repeat(gone -> gone.assignment().equals(assignment));
            }
            return edit.apply(new WorkEdit.Steps(removals, writes), options, unused -> FileSet.empty(), false);
        });
    }

    public Optional<String> setCanaries(Destination destination, boolean present) {
        Location location = store.locate(destination);
        var subject = new MessageTemplate.Subject(present, "kratix-canary", null, List.of(destination.name()));
        return store.write(stage -> {
            new DestinationFiles(stage.contents()).setCanaries(location, present);
            return Job.known(stage.propose(Choices.DEFAULTS, subject).commit());
        });
    }

    /** Gives each of the store's destinations its placeholder or its canaries. */
    public List<FileChange> prepare(Sites sites) {
        return store.write(stage -> {
            DestinationFiles ownFiles = new DestinationFiles(stage.contents());
            FileTree draft = stage.contents().draft();
            List<String> changed = new ArrayList<>();
            for (Sites.Site site : sites.activeIn(store)) {
                int edits = draft.editCount();
                ownFiles.keepPlaceholder(site.location(), site.placeholder());
                ownFiles.setCanaries(
                        site.location(),
                        site.placeholder().isEmpty() && site.destination().initWorkloads());
                if (draft.editCount() != edits) {
                    changed.add(site.destination().name());
                }
            }
            stage.about("destinations", "Prepare the destinations", null, Choices.DEFAULTS);
            List<FileChange> changes = stage.changes(false);
            stage.propose(Choices.DEFAULTS, new MessageTemplate.Subject(true, "destinations", null, changed))
                    .commit();
            return Job.known(changes);
        });
    }

    /** Moves the record to its newest version. */
    public Migrating migrate() {
        return store.write(stage -> {
            stage.contents().record().migrate();
            var subject = new MessageTemplate.Subject(true, "record-migration", null, List.of());
            stage.about("record-migration", "Migrate the record", null, Choices.DEFAULTS);
            Optional<String> revision = stage.propose(Choices.DEFAULTS, subject).commit();
            return history -> new Migrating(revision, history.pullRequest());
        });
    }

    public List<Drift> drift() {
        return store.read(stage -> Job.known(new DriftCheck(stage.contents()).drift()));
    }

    public Repairing repair(Choices options) {
        Map<ContentId, byte[]> blobs = store.read(stage -> {
            Set<ContentId> needed = new DriftCheck(stage.contents()).blobsNeeded();
            return history -> history.contents(needed);
        });
        return store.write(stage -> {
            var proposal = stage.propose(options, new MessageTemplate.Subject(true, "drift-repair", null, List.of()));
            DriftCheck.Repaired drift = new DriftCheck(stage.contents()).repair(blobs, proposal.mark());
            stage.about("drift-repair", "Repair drift", null, options);
            Optional<String> revision = proposal.commit();
            return history -> new Repairing(drift, revision, history.pullRequest());
        });
    }
}

package dev.waybill.gitstate;

import dev.waybill.scheduling.FilepathMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** Compares the whole record with the tree, by blob ids alone, and puts back what differs. */
final class DriftCheck {
    private record Held(WorkEntry entry, Placement placement) {}

    /** {@code expected} is null for a file that should not exist, and {@code held} for an aggregated one. */
    private record Finding(
            Drift drift,
            @Nullable ObjectId expected,
            @Nullable Held held) {}

    private final Transaction transaction;
    private final Draft draft;
    private final List<WorkEntry> works;
    private final List<Finding> findings = new ArrayList<>();
    /** State files follow from the record, so they need no history. */
    private final Map<ObjectId, byte[]> derived = new HashMap<>();

    DriftCheck(Transaction transaction) {
        this.transaction = transaction;
        this.draft = transaction.draft();
        StoreRecord record = transaction.record();
        this.works = record.works();
        works.forEach(entry -> entry.placements().forEach(placement -> check(new Held(entry, placement))));
        ObjectId empty = GitObject.blob(new byte[0]).id();
        record.findAll(
                        AggregatedLayout.KEY,
                        (file, index) -> Map.entry(record.pathOf(file), WorkEntry.readId(index.get("blob"))))
                .forEach(file -> check(file.getKey(), file.getValue().equals(empty) ? null : file.getValue(), null));
        findings.sort(Comparator.comparing(finding -> finding.drift().path()));
    }

    List<Drift> drift() {
        return findings.stream().map(Finding::drift).toList();
    }

    Set<ObjectId> blobsNeeded() {
        return findings.stream()
                .flatMap(finding -> Stream.ofNullable(finding.expected()))
                .filter(id -> !derived.containsKey(id))
                .collect(Collectors.toSet());
    }

    private void check(Held held) {
        Placement placement = held.placement();
        Layout layout = Layout.of(transaction, held.entry().name(), placement.location());
        if (layout instanceof AggregatedLayout) {
            return;
        }
        String directory = layout.directory(placement);
        placement.files().forEach((file, id) -> check(Draft.join(directory, file), id, held));
        if (layout instanceof FlatLayout flat) {
            GitObject stateFile = GitObject.blob(StateFile.write(
                    placement.location().path(), placement.files().keySet()));
            if (check(flat.stateFile(placement), stateFile.id(), held)) {
                derived.put(stateFile.id(), stateFile.bytes());
            }
        } else {
            draft.filesUnder(directory).keySet().stream()
                    .filter(file -> !placement.files().containsKey(file))
                    .forEach(file -> check(Draft.join(directory, file), null, held));
        }
    }

    private boolean check(String path, @Nullable ObjectId expected, @Nullable Held held) {
        ObjectId actual = draft.fileId(path);
        if (Objects.equals(actual, expected)) {
            return false;
        }
        Drift.Kind kind =
                expected == null ? Drift.Kind.UNEXPECTED : actual == null ? Drift.Kind.MISSING : Drift.Kind.MODIFIED;
        findings.add(new Finding(
                new Drift(path, kind, held == null ? null : held.entry().name().id()), expected, held));
        return true;
    }

    Repair repair(Map<ObjectId, byte[]> blobs, DeliveryOptions options) {
        Set<Finding> undone = Collections.newSetFromMap(new IdentityHashMap<>());
        // Removals go first, since an unexpected file may be in the way of a missing one.
        findings.stream()
                .sorted(Comparator.comparing(finding -> finding.expected() != null))
                .filter(finding -> isStillOurs(finding))
                .toList()
                .forEach(finding -> {
                    if (undo(finding, blobs)) {
                        undone.add(finding);
                    }
                });
        CommitHeader header =
                transaction.header(options, new MessageTemplate.Subject(true, "drift-repair", null, List.of()));
        markChanged(undone, header.mark());
        return new Repair(
                findings.stream().filter(undone::contains).map(Finding::drift).toList(),
                findings.stream()
                        .filter(finding -> !undone.contains(finding))
                        .map(Finding::drift)
                        .toList(),
                transaction.commit(header));
    }

    /** A state file is restored only if nobody else has come to list any of its files. */
    private boolean isStillOurs(Finding finding) {
        Held held = finding.held();
        if (held == null || !held.placement().location().mode().equals(FilepathMode.NONE)) {
            return true;
        }
        Location location = held.placement().location();
        FlatLayout layout = new FlatLayout(transaction, held.entry().name());
        StateFileIndex.Claims claims = transaction.claims(location);
        String path = finding.drift().path();
        boolean stateFile = path.equals(layout.stateFile(held.placement()));
        return held.placement().files().keySet().stream()
                .filter(file -> stateFile || location.resolve(file).equals(path))
                .allMatch(file -> layout.rival(file, location, claims).isEmpty());
    }

    private boolean undo(Finding finding, Map<ObjectId, byte[]> blobs) {
        ObjectId expected = finding.expected();
        if (expected == null) {
            draft.remove(finding.drift().path());
            return true;
        }
        byte[] content = derived.containsKey(expected) ? derived.get(expected) : blobs.get(expected);
        try {
            return content != null && draft.put(finding.drift().path(), content).equals(expected);
        } catch (DeliveryRefusedException somethingIsInTheWay) {
            return false;
        }
    }

    private void markChanged(Set<Finding> undone, String mark) {
        Set<Placement> changed = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<String> paths = new HashSet<>();
        for (Finding finding : undone) {
            if (finding.held() != null) {
                changed.add(finding.held().placement());
            } else {
                paths.add(finding.drift().path());
            }
        }
        Predicate<Placement> repaired = placement -> changed.contains(placement)
                || (placement.location().mode().equals(FilepathMode.AGGREGATED_YAML)
                        && paths.contains(placement
                                .location()
                                .resolve(placement.location().filename())));
        for (WorkEntry entry : works) {
            if (entry.placements().stream().anyMatch(repaired)) {
                List<Placement> marked = entry.placements().stream()
                        .map(placement -> repaired.test(placement) ? placement.withMark(mark) : placement)
                        .toList();
                transaction.record().put(new WorkEntry(entry.name(), marked, entry.released()));
            }
        }
    }
}

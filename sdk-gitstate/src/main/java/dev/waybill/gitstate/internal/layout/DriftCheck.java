package dev.waybill.gitstate.internal.layout;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.Drift;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.record.StoreRecord;
import dev.waybill.gitstate.internal.record.WorkEntry;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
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
import org.jspecify.annotations.Nullable;

/** Compares the whole record with the tree, by blob ids alone, and puts back what differs. */
public final class DriftCheck {
    public record Repaired(List<Drift> undone, List<Drift> remaining) {}

    private record Held(WorkEntry entry, Placement placement) {}

    /** {@code expected} is null for a file that should not exist, and {@code held} for an aggregated one. */
    private record Finding(
            Drift drift,
            @Nullable ContentId expected,
            @Nullable Held held) {}

    private final StoreContents contents;
    private final FileTree draft;
    private final List<WorkEntry> works;
    private final List<Finding> findings = new ArrayList<>();
    /** State files follow from the record, so they need no history. */
    private final Map<ContentId, byte[]> derived = new HashMap<>();

    public DriftCheck(StoreContents contents) {
        this.contents = contents;
        this.draft = contents.draft();
        StoreRecord record = contents.record();
        this.works = record.works();
        works.forEach(entry -> entry.placements().forEach(placement -> check(new Held(entry, placement))));
        ContentId empty = ContentId.of(new byte[0]);
        record.findAll(
                        AggregatedLayout.KEY,
                        (file, index) -> Map.entry(record.pathOf(file), ContentId.read(index.get("blob"))))
                .forEach(file -> check(file.getKey(), file.getValue().equals(empty) ? null : file.getValue(), null));
        findings.sort(Comparator.comparing(finding -> finding.drift().path()));
    }

    public List<Drift> drift() {
        return findings.stream().map(Finding::drift).toList();
    }

    public Set<ContentId> blobsNeeded() {
        return findings.stream()
                .flatMap(finding -> Stream.ofNullable(finding.expected()))
                .filter(id -> !derived.containsKey(id))
                .collect(Collectors.toSet());
    }

    private void check(Held held) {
        Placement placement = held.placement();
        Layout layout = Layout.of(contents, held.entry().name(), placement.location());
        if (layout instanceof AggregatedLayout) {
            return;
        }
        String directory = layout.directory(placement);
        placement.files().forEach((file, id) -> check(FileTree.join(directory, file), id, held));
        if (layout instanceof FlatLayout flat) {
            byte[] stateFile = KratixStateFile.write(
                    placement.location().path(), placement.files().keySet());
            ContentId id = ContentId.of(stateFile);
            if (check(flat.stateFile(placement), id, held)) {
                derived.put(id, stateFile);
            }
        } else {
            draft.filesUnder(directory).keySet().stream()
                    .filter(file -> !placement.files().containsKey(file))
                    .forEach(file -> check(FileTree.join(directory, file), null, held));
        }
    }

    private boolean check(String path, @Nullable ContentId expected, @Nullable Held held) {
        ContentId actual = draft.fileId(path);
        if (Objects.equals(actual, expected)) {
            return false;
        }
        Drift.Kind kind =
                expected == null ? Drift.Kind.UNEXPECTED : actual == null ? Drift.Kind.MISSING : Drift.Kind.MODIFIED;
        findings.add(new Finding(
                API.drift(path, kind, held == null ? null : held.entry().name().id()), expected, held));
        return true;
    }

    /** Undoes what it can in the draft, and gives the placements that this changes the {@code mark}. */
    public Repaired repair(Map<ContentId, byte[]> blobs, String mark) {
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
        markChanged(undone, mark);
        return new Repaired(
                findings.stream().filter(undone::contains).map(Finding::drift).toList(),
                findings.stream()
                        .filter(finding -> !undone.contains(finding))
                        .map(Finding::drift)
                        .toList());
    }

    /** A state file is restored only if nobody else has come to list any of its files. */
    private boolean isStillOurs(Finding finding) {
        Held held = finding.held();
        if (held == null || !held.placement().location().isFlat()) {
            return true;
        }
        Location location = held.placement().location();
        FlatLayout layout = new FlatLayout(contents, held.entry().name());
        FileClaims claims = contents.claims(location);
        String path = finding.drift().path();
        boolean stateFile = path.equals(layout.stateFile(held.placement()));
        return held.placement().files().keySet().stream()
                .filter(file -> stateFile || location.resolve(file).equals(path))
                .allMatch(file -> layout.rival(file, location, claims).isEmpty());
    }

    private boolean undo(Finding finding, Map<ContentId, byte[]> blobs) {
        ContentId expected = finding.expected();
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
                || (placement.location().isAggregated()
                        && paths.contains(placement.location().aggregatePath()));
        for (WorkEntry entry : works) {
            if (entry.placements().stream().anyMatch(repaired)) {
                List<Placement> marked = entry.placements().stream()
                        .map(placement -> repaired.test(placement) ? placement.withMark(mark) : placement)
                        .toList();
                contents.record().put(new WorkEntry(entry.name(), marked, entry.released()));
            }
        }
    }
}

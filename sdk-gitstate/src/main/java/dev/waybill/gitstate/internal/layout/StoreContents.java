package dev.waybill.gitstate.internal.layout;

import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.StoreRecord;
import dev.waybill.gitstate.internal.record.WorkName;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.Collection;
import java.util.List;

/** What the layouts work on in one job: a draft of the store's files, the record in it, and what is known of Kratix's. */
public record StoreContents(
        FileTree draft,
        StoreRecord record,
        FileTree.Stored stored,
        StateFileIndex stateFiles,
        KratixNameIndex kratixNames) {
    /** Who lists which file in a destination's state files, as the draft stands now. */
    FileClaims claims(Location location) {
        return draft.isLocal() ? stateFiles.claims(draft, location) : new RecordedClaims(this, location);
    }

    /** Notes that a state file is gone, where the record tells who lists a file. */
    void dropClaims(Location location, String stateFile, Collection<String> files) {
        if (!draft.isLocal()) {
            new RecordedClaims(this, location).drop(stateFile, files);
        }
    }

    /** Those destinations in which Kratix may have placed a work. Without the whole tree, each must be asked. */
    List<Location> kratixCandidates(WorkName work, List<Location> locations) {
        return draft.isLocal()
                ? kratixNames.candidates(stored, work, locations)
                : locations.stream()
                        .filter(location -> !location.isAggregated())
                        .toList();
    }
}

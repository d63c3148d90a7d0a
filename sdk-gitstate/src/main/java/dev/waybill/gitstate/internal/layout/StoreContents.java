package dev.waybill.gitstate.internal.layout;

import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.StoreRecord;
import dev.waybill.gitstate.internal.tree.FileTree;

/** What the layouts work on in one job: a draft of the store's files, the record in it, and what is known of Kratix's. */
public record StoreContents(
        FileTree draft,
        StoreRecord record,
        FileTree.Stored stored,
        StateFileIndex stateFiles,
        KratixNameIndex kratixNames) {
    /** Who lists which file in a destination's state files, as the draft stands now. */
    StateFileIndex.Claims claims(Location location) {
        return stateFiles.claims(draft, location);
    }
}

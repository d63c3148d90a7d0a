package dev.waybill.gitstate.internal.layout;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.FileSet;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.record.WorkName;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.WorkId;
import java.util.Optional;

/** Mode {@code nestedByMetadata}: each placement has a directory of its own, and owns everything in it. */
record NestedLayout(StoreContents contents, WorkName work) implements Layout {

    @Override
    public String directory(Placement placement) {
        return work.nestedDirectory(placement);
    }

    /** Requests of one name in different namespaces get the same directory under a shared pipeline namespace. */
    Optional<WorkId> otherOwner(Placement placement) {
        return contents.record().otherOwner(work, placement);
    }

    @Override
    public boolean write(Placement placement, FileSet files, boolean overwriteUnowned) {
        String directory = directory(placement);
        otherOwner(placement).ifPresent(owner -> {
            throw API.refusal(
                    DeliveryRefusedException.Reason.NOT_OWNER,
                    "Cannot write " + work.id() + " to " + directory + ": that directory belongs to " + owner
                            + ". Rename one request, or send them to different destinations.");
        });
        FileTree draft = contents.draft();
        for (String file : draft.filesUnder(directory).keySet()) {
            if (!files.contains(file)) {
                draft.remove(directory + "/" + file);
            }
        }
        files.paths().forEach(file -> draft.put(directory + "/" + file, files.bytes(file)));
        return !files.isEmpty();
    }

    @Override
    public boolean remove(Placement placement) {
        return otherOwner(placement).isEmpty() && write(placement, FileSet.empty(), false);
    }
}

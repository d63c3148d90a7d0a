package dev.waybill.gitstate.internal.layout;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.record.WorkName;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.List;

/** How one filepath mode puts a work's placements in a draft. A refusal may leave the draft half edited. */
public interface Layout {
    static Layout of(StoreContents contents, WorkName work, Location location) {

        if (location.isFlat()) {
            return new FlatLayout(contents, work);
        } else if (location.isNested()) {
            return new NestedLayout(contents, work);
        } else if (location.isAggregated()) {
            return new AggregatedLayout(contents, work);
        }
        throw new InvalidInputException("Destination " + location.destination() + " has the filepath mode "
                + Text.quote(location.mode().value()) + ". Use nestedByMetadata, none or aggregatedYAML.");
    }

    /** The directory that holds the placement's files. */
    default String directory(Placement placement) {
        return placement.location().directory();
    }

    /** The paths of the files that hold its content. */
    default List<String> paths(Placement placement) {
        String directory = directory(placement);
        return placement.files().keySet().stream()
                .map(file -> FileTree.join(directory, file))
                .toList();
    }

    /**
     * Replaces what {@code placement} holds, which is nothing if it is new.
     *
     * @return whether Kratix would call this an update rather than a delete
     */
    boolean write(Placement placement, FileSet files, boolean overwriteUnowned);

    /** Returns as {@link #write} does. */
    boolean remove(Placement placement);

    /** Gives up the placement's files, leaving them where they are. */
    default void release(Placement placement) {}
}

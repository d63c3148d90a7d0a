package dev.waybill.gitstate;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.scheduling.FilepathMode;
import java.util.List;

/** How one filepath mode puts a work's placements in a draft. A refusal may leave the draft half edited. */
interface Layout {
    static Layout of(Transaction transaction, WorkName work, Location location) {
        FilepathMode mode = location.mode();
        if (mode.equals(FilepathMode.NONE)) {
            return new FlatLayout(transaction, work);
        } else if (mode.equals(FilepathMode.NESTED_BY_METADATA)) {
            return new NestedLayout(transaction, work);
        } else if (mode.equals(FilepathMode.AGGREGATED_YAML)) {
            return new AggregatedLayout(transaction, work);
        }
        throw new InvalidInputException("Destination " + location.destination() + " has the filepath mode "
                + Text.quote(mode.value()) + ". Use nestedByMetadata, none or aggregatedYAML.");
    }

    /** The directory that holds the placement's files. */
    String directory(Placement placement);

    /** The paths of the files that hold its content. */
    default List<String> paths(Placement placement) {
        String directory = directory(placement);
        return placement.files().keySet().stream()
                .map(file -> Draft.join(directory, file))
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

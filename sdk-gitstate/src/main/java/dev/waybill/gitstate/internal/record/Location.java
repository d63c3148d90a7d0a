package dev.waybill.gitstate.internal.record;

import dev.waybill.core.internal.SlashPaths;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;

/**
 * Where and how a destination keeps its files. The record holds one for each placement, which can therefore be updated
 * and removed after its destination has changed or gone.
 *
 * @param path the destination's path as it was written, which Kratix's state files repeat
 * @param directory from the repository's root, clean, and empty for the root itself
 */
public record Location(String destination, String path, String directory, FilepathMode mode, String filename) {
    public static Location of(String storePath, Destination destination) {
        return new Location(
                destination.name(),
                destination.path(),
                FileTree.join(storePath, destination.directory()),
                destination.filepathMode(),
                SlashPaths.clean("./" + destination.filename()));
    }

    public String resolve(String file) {
        return FileTree.join(directory, file);
    }

    public boolean isFlat() {
        return mode.equals(FilepathMode.NONE);
    }

    public boolean isNested() {
        return mode.equals(FilepathMode.NESTED_BY_METADATA);
    }

    public boolean isAggregated() {
        return mode.equals(FilepathMode.AGGREGATED_YAML);
    }

    /** The one file of mode {@code aggregatedYAML}. */
    public String aggregatePath() {
        return resolve(filename);
    }

    /** Whether files would land in the same places, however the path is spelled. */
    public boolean isSamePlace(Location other) {
        return directory.equals(other.directory)
                && mode.equals(other.mode)
                && (!isAggregated() || filename.equals(other.filename));
    }
}

package dev.waybill.gitstate;

import dev.waybill.core.internal.SlashPaths;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;

/**
 * Where and how a destination keeps its files. The record holds one for each placement, which can therefore be updated
 * and removed after its destination has changed or gone.
 *
 * @param path the destination's path as it was written, which Kratix's state files repeat
 * @param directory from the repository's root, clean, and empty for the root itself
 */
record Location(String destination, String path, String directory, FilepathMode mode, String filename) {
    static Location of(String storePath, Destination destination) {
        return new Location(
                destination.name(),
                destination.path(),
                Draft.join(storePath, destination.directory()),
                destination.filepathMode(),
                SlashPaths.clean("./" + destination.filename()));
    }

    String resolve(String file) {
        return Draft.join(directory, file);
    }

    /** Whether files would land in the same places, however the path is spelled. */
    boolean isSamePlace(Location other) {
        return directory.equals(other.directory)
                && mode.equals(other.mode)
                && (!mode.equals(FilepathMode.AGGREGATED_YAML) || filename.equals(other.filename));
    }
}

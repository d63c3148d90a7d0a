package dev.waybill.gitstate;

import dev.waybill.core.internal.Digests;
import dev.waybill.scheduling.Assignment;
import java.util.Map;
import org.eclipse.jgit.lib.ObjectId;

/**
 * One workload group in one destination, as the record holds it.
 *
 * @param group the group's directory, {@code .} for the root group
 * @param files blob ids by the paths that the pipeline gave them
 * @param mark of the commit that last changed the placement; empty until that commit is made
 */
record Placement(String group, Location location, Map<String, ObjectId> files, String mark) {
    static final int HASH_LENGTH = 5;

    static Placement empty(String group, Location location) {
        return new Placement(group, location, Map.of(), "");
    }

    /** The start of Kratix's id for a group, which its names and paths hold. */
    static String hash(String group) {
        return Digests.md5Hex(group).substring(0, HASH_LENGTH);
    }

    Assignment assignment() {
        return Assignment.of(group, location.destination());
    }

    Placement withMark(String newMark) {
        return new Placement(group, location, files, newMark);
    }
}

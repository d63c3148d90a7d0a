package dev.waybill.gitstate.internal.record;

import dev.waybill.core.internal.Digests;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.scheduling.Assignment;
import java.util.Map;

/**
 * One workload group in one destination, as the record holds it.
 *
 * @param group the group's directory, {@code .} for the root group
 * @param files blob ids by the paths that the pipeline gave them
 * @param mark of the commit that last changed the placement; empty until that commit is made
 */
public record Placement(String group, Location location, Map<String, ContentId> files, String mark) {
    public static final int HASH_LENGTH = 5;

    /** The mark given by a store whose revisions have no lasting form. It is never written. */
    public static final String NO_MARK = "-";

    public static Placement empty(String group, Location location) {
        return new Placement(group, location, Map.of(), "");
    }

    /** The start of Kratix's id for a group, which its names and paths hold. */
    public static String hash(String group) {
        return Digests.md5Hex(group).substring(0, HASH_LENGTH);
    }

    public Assignment assignment() {
        return Assignment.of(group, location.destination());
    }

    public Placement withMark(String newMark) {
        return new Placement(group, location, files, newMark);
    }
}

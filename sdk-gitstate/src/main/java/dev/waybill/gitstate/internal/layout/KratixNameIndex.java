package dev.waybill.gitstate.internal.layout;

import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.WorkName;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.gitstate.internal.tree.FileTree.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells in which destinations a work that the record does not know may have been placed by Kratix. It keeps a hash of
 * every name in each destination, read from trees alone. Our own commits only add what the record knows, so a
 * destination is looked at again only after someone else has pushed.
 *
 * <p>Used by the store's thread alone.
 */
public final class KratixNameIndex {
    private static final class Seen {
        long generation = -1;

        @Nullable
        ContentId tree;

        int[] hashes = {};
    }

    private final Map<Location, Seen> seen = new HashMap<>();

    /** May give a destination too many, and never one too few. */
    List<Location> candidates(FileTree.Stored stored, WorkName work, List<Location> locations) {
        int flat = (work.namespace() + "-" + work.stem()).hashCode();
        int nested = work.ownerDirectory().hashCode();
        FileTree tip = null;
        List<Location> candidates = new ArrayList<>();
        for (Location location : locations) {
            Seen names = seen.computeIfAbsent(location, unused -> new Seen());
            if (names.generation != stored.generation()) {
                tip = tip == null ? stored.draft() : tip;
                look(names, location, tip);
                names.generation = stored.generation();
            }
            if (Arrays.binarySearch(names.hashes, location.isFlat() ? flat : nested) >= 0) {
                candidates.add(location);
            }
        }
        return candidates;
    }

    private static void look(Seen names, Location location, FileTree tip) {
        Entry entry = tip.find(location.directory());
        ContentId tree = entry != null && entry.isDirectory() ? entry.contentId() : null;
        if (!Objects.equals(tree, names.tree)) {
            // A draft of its own, so that the trees of all destinations are not held at once.
            names.hashes = namesIn(tip.subtree(location.directory()), location)
                    .mapToInt(String::hashCode)
                    .sorted()
                    .toArray();
            names.tree = tree;
        }
    }

    private static Stream<String> namesIn(FileTree destination, Location location) {
        if (location.isFlat()) {
            return destination.list(KratixStateFile.DIRECTORY).stream()
                    .flatMap(entry -> Takeover.qualifiedName(entry.name(), location).stream())
                    .map(WorkName::withoutSuffix);
        }
        if (location.isNested()) {
            return Stream.concat(below(destination, "dependencies", 1), below(destination, "resources", 3));
        }
        return Stream.empty();
    }

    private static Stream<String> below(FileTree draft, String directory, int levels) {
        return levels == 0
                ? Stream.of(directory)
                : draft.list(directory).stream()
                        .flatMap(entry -> below(draft, directory + "/" + entry.name(), levels - 1));
    }
}

package dev.waybill.gitstate;

import dev.waybill.gitstate.Directory.Entry;
import dev.waybill.scheduling.FilepathMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Tells in which destinations a work that the record does not know may have been placed by Kratix. It keeps a hash of
 * every name in each destination, read from trees alone. Our own commits only add what the record knows, so a
 * destination is looked at again only after someone else has pushed.
 *
 * <p>Used by the store's thread alone.
 */
final class Sightings {
    private static final class Seen {
        long generation = -1;

        @Nullable
        ObjectId tree;

        int[] hashes = {};
    }

    private final Mirror mirror;
    private final Map<Location, Seen> seen = new HashMap<>();

    Sightings(Mirror mirror) {
        this.mirror = mirror;
    }

    /** May give a destination too many, and never one too few. */
    List<Location> candidates(WorkName work, List<Location> locations) {
        int flat = (work.namespace() + "-" + work.stem()).hashCode();
        int nested = work.ownerDirectory().hashCode();
        Draft tip = null;
        List<Location> candidates = new ArrayList<>();
        for (Location location : locations) {
            Seen names = seen.computeIfAbsent(location, unused -> new Seen());
            if (names.generation != mirror.generation()) {
                tip = tip == null ? mirror.draft() : tip;
                look(names, location, tip);
            }
            if (Arrays.binarySearch(names.hashes, location.mode().equals(FilepathMode.NONE) ? flat : nested) >= 0) {
                candidates.add(location);
            }
        }
        return candidates;
    }

    private void look(Seen names, Location location, Draft tip) {
        Entry entry = tip.find(location.directory());
        ObjectId tree = entry != null && entry.isDirectory() ? entry.id() : null;
        if (!Objects.equals(tree, names.tree)) {
            // A draft of its own, so that the trees of all destinations are not held at once.
            names.hashes = namesIn(new Draft(mirror::get, tree), location)
                    .mapToInt(String::hashCode)
                    .sorted()
                    .toArray();
            names.tree = tree;
        }
        names.generation = mirror.generation();
    }

    private static Stream<String> namesIn(Draft destination, Location location) {
        if (location.mode().equals(FilepathMode.NONE)) {
            return destination.list(StateFile.DIRECTORY).stream()
                    .flatMap(entry -> Takeover.qualifiedName(entry.name(), location).stream())
                    .map(WorkName::withoutSuffix);
        }
        if (location.mode().equals(FilepathMode.NESTED_BY_METADATA)) {
            return Stream.concat(below(destination, "dependencies", 1), below(destination, "resources", 3));
        }
        return Stream.empty();
    }

    private static Stream<String> below(Draft draft, String directory, int levels) {
        return levels == 0
                ? Stream.of(directory)
                : draft.list(directory).stream()
                        .flatMap(entry -> below(draft, directory + "/" + entry.name(), levels - 1));
    }
}

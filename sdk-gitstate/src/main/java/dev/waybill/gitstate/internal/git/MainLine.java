package dev.waybill.gitstate.internal.git;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * The first parents that walks back from one tip have passed, and where each path last changed among them. Listing a
 * store takes a walk for every placement, and with this no commit is passed twice.
 */
final class MainLine {
    /** Newest first. The last has not been passed yet. */
    private final List<ObjectId> commits = new ArrayList<>();

    private final Map<ObjectId, Integer> positions = new HashMap<>();
    private final Map<Long, Integer> newestChanges = new HashMap<>();

    private MainLine(ObjectId tip) {
        commits.add(tip);
    }

    /** {@code old} itself, if it starts at this tip. */
    static MainLine from(ObjectId tip, @Nullable MainLine old) {
        return old != null && old.commits.get(0).equals(tip) ? old : new MainLine(tip);
    }

    /** The newest commit that is {@code marked}, or changed one of the paths, or has not been passed. */
    ObjectId firstOfInterest(ChangedPaths paths, @Nullable ObjectId marked) {
        int last = commits.size() - 1;
        return commits.get(paths.hashes()
                .mapToInt(path -> newestChanges.getOrDefault(path, last))
                .reduce(positions.getOrDefault(marked, last), Math::min));
    }

    /** Does nothing unless the commit is the next on the line. */
    void passed(ObjectId commit, ChangedPaths changed, ObjectId firstParent) {
        Integer last = commits.size() - 1;
        if (commits.get(last).equals(commit)) {
            positions.put(commit, last);
            changed.hashes().forEach(path -> newestChanges.putIfAbsent(path, last));
            commits.add(firstParent);
        }
    }
}

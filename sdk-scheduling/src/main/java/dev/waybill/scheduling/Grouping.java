package dev.waybill.scheduling;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.pipeline.DestinationSelector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Splits a pipeline's output into workload groups as Kratix's work creator does.
 *
 * @param directories top-level directories known to exist, since a {@link FileSet} cannot hold an empty one
 * @param location where the selectors came from, for messages
 */
record Grouping(FileSet files, Set<String> directories, List<DestinationSelector> selectors, String location) {
    private static final List<SelectorSource> DRY_RUN =
            List.of(new SelectorSource("the dry run", Map.of(DestinationIndex.DRY_RUN_LABEL, "true")));

    /** {@code inherited} holds the Promise's labels, strongest first, which reach only the root group. */
    List<WorkloadGroup> groups(List<SelectorSource> inherited, boolean dryRun) {
        List<WorkloadGroup> groups = new ArrayList<>();
        List<SelectorSource> rootSources = new ArrayList<>(inherited);
        Set<String> claimed = new HashSet<>();
        for (DestinationSelector selector : selectors) {
            String directory = selector.directory();
            check(selector, claimed);
            SelectorSource source = new SelectorSource("the pipeline", location, selector.matchLabels());
            if (directory.equals(WorkloadGroup.ROOT)) {
                rootSources.add(source);
            } else {
                groups.add(new WorkloadGroup(directory, filesBelow(directory), dryRun ? DRY_RUN : List.of(source)));
            }
        }
        FileSet rest = groups.isEmpty() ? files : files.filter(path -> !claimed.contains(topDirectory(path)));
        if (!rest.isEmpty()) {
            groups.add(new WorkloadGroup(WorkloadGroup.ROOT, rest, dryRun ? DRY_RUN : rootSources));
        }
        return List.copyOf(groups);
    }

    private void check(DestinationSelector selector, Set<String> claimed) {
        String directory = selector.directory();
        if (selector.matchLabels().isEmpty()) {
            throw refusal(directory, "has no labels (no-selectors). Give it matchLabels, or remove the entry.");
        }
        if (!claimed.add(directory)) {
            throw refusal(directory, "has two entries (duplicate-directory). Put all its labels in one.");
        }
        if (directory.contains("/") || directory.equals("..")) {
            throw refusal(
                    directory,
                    "is not directly inside the output (nested-directory). Name a top-level directory, or none.");
        }
    }

    private FileSet filesBelow(String directory) {
        FileSet below = files.filter(path -> topDirectory(path).equals(directory));
        if (below.isEmpty() && !directories.contains(directory)) {
            throw refusal(directory, "is not in the output (missing-directory). Write to it, or remove the entry.");
        }
        return below;
    }

    private static String topDirectory(String path) {
        return path.substring(0, Math.max(0, path.indexOf('/')));
    }

    private InvalidInputException refusal(String directory, String problem) {
        return new InvalidInputException(location + ": directory " + Text.quote(directory) + " " + problem);
    }
}

package dev.waybill.tfe.internal.commit;

import dev.waybill.core.internal.Text;
import dev.waybill.tfe.workspaces.VcsRepo;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells from a workspace's settings that a push cannot start a run. It errs towards "might": a wrong "cannot" fails a
 * healthy delivery, while a wrong "might" only delays the same answer.
 */
final class RunTriggerRules {
    private RunTriggerRules() {}

    /** Why a push that changes these files or directories starts no run; with none given, why no push does. */
    static Optional<String> obstacle(Workspace workspace, List<String> changed) {
        if (workspace.vcsRepo().isEmpty()) {
            return Optional.of(
                    "it is not connected to a repository. Connect it, or upload the configuration with a WorkspaceUnit");
        }
        if (workspace
                .vcsRepo()
                .flatMap(VcsRepo::tagsRegex)
                .filter(regex -> !regex.isEmpty())
                .isPresent()) {
            return Optional.of("it runs for tags, not for pushes. Clear its tags-regex");
        }
        List<String> watched = watchedPatterns(workspace);
        boolean mightMatch = changed.isEmpty()
                || watched.isEmpty()
                || changed.stream().anyMatch(path -> watched.stream().anyMatch(pattern -> mightMatch(pattern, path)));
        return mightMatch
                ? Optional.empty()
                : Optional.of(
                        "the commit changes " + Text.quote(String.join(", ", changed)) + ", but the workspace watches "
                                + describe(workspace) + ". Correct its working directory or trigger paths");
    }

    static String describe(Workspace workspace) {
        VcsRepo repository = workspace.vcsRepo().orElseThrow();
        List<String> watched = watchedPatterns(workspace);
        return (watched.isEmpty() ? "" : String.join(", ", watched) + " in ")
                + repository
                        .branch()
                        .filter(name -> !name.isEmpty())
                        .map(name -> "branch " + name)
                        .orElse("the default branch")
                + " of " + repository.identifier();
    }

    /** Empty when every push starts a run. */
    private static List<String> watchedPatterns(Workspace workspace) {
        if (!workspace.fileTriggersEnabled()) {
            return List.of();
        }
        if (!workspace.triggerPatterns().isEmpty()) {
            return workspace.triggerPatterns();
        }
        List<String> directory = segments(workspace.workingDirectory().orElse(""));
        if (directory.isEmpty()) {
            return List.of();
        }
        return Stream.concat(
                        Stream.of(directory),
                        workspace.triggerPrefixes().stream().map(RunTriggerRules::segments))
                .map(prefix -> String.join("/", prefix) + "/**")
                .toList();
    }

    /** Whether the glob could match the path, or anything below it. Only literal segments can rule that out. */
    private static boolean mightMatch(String pattern, String path) {
        List<String> globs = segments(pattern);
        List<String> names = segments(path);
        for (int i = 0; i < Math.min(globs.size(), names.size()); i++) {
            String glob = globs.get(i);
            if (glob.chars().anyMatch(c -> "*?[{\\".indexOf(c) >= 0)) {
                return true;
            }
            if (!glob.equals(names.get(i))) {
                return false;
            }
        }
        return true;
    }

    private static List<String> segments(String path) {
        return Stream.of(path.split("/", -1))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .toList();
    }
}

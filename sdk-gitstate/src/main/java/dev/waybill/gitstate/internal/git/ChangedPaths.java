package dev.waybill.gitstate.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** The files and directories that differ between two trees, as 64 bits of each path's hash. Immutable. */
final class ChangedPaths {
    static final ChangedPaths NONE = of(List.of());

    private final long[] hashes;

    private ChangedPaths(LongStream hashes) {
        this.hashes = hashes.sorted().toArray();
    }

    static ChangedPaths of(List<String> paths) {
        return new ChangedPaths(paths.stream().mapToLong(ChangedPaths::hash));
    }

    /** Empty if {@code trees} lacks one that is needed. {@code before} is null for a first commit. */
    static Optional<ChangedPaths> between(
            Function<ObjectId, Optional<GitObject>> trees, @Nullable ObjectId before, ObjectId after) {
        LongStream.Builder found = LongStream.builder();
        return compare(trees, "", before, after, found)
                ? Optional.of(new ChangedPaths(found.build()))
                : Optional.empty();
    }

    LongStream hashes() {
        return LongStream.of(hashes);
    }

    boolean includesAnyOf(ChangedPaths other) {
        return other.hashes().anyMatch(hash -> Arrays.binarySearch(hashes, hash) >= 0);
    }

    private static boolean compare(
            Function<ObjectId, Optional<GitObject>> trees,
            String directory,
            @Nullable ObjectId before,
            @Nullable ObjectId after,
            LongStream.Builder found) {
        Map<String, GitTree.Entry> old = entries(trees, before);
        Map<String, GitTree.Entry> now = entries(trees, after);
        if (old == null || now == null) {
            return false;
        }
        Set<String> names = new HashSet<>(old.keySet());
        names.addAll(now.keySet());
        for (String name : names) {
            if (!Objects.equals(old.get(name), now.get(name))) {
                String path = FileTree.join(directory, name);
                found.add(hash(path));
                if (!compare(trees, path, subtree(old.get(name)), subtree(now.get(name)), found)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static @Nullable Map<String, GitTree.Entry> entries(
            Function<ObjectId, Optional<GitObject>> trees, @Nullable ObjectId id) {
        if (id == null) {
            return Map.of();
        }
        return trees.apply(id)
                .map(tree -> new GitTree(tree.bytes())
                        .entries().stream()
                                .collect(Collectors.toMap(
                                        GitTree.Entry::name, entry -> entry, (first, second) -> first)))
                .orElse(null);
    }

    private static @Nullable ObjectId subtree(GitTree.@Nullable Entry entry) {
        return entry != null && entry.isDirectory() ? entry.id() : null;
    }

    private static long hash(String path) {
        return ContentId.of(path.getBytes(UTF_8)).high();
    }
}

package dev.waybill.flow.internal.files;

import dev.waybill.core.FileSet;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.internal.Accessor.StoredFile;
import dev.waybill.terraform.internal.module.ModuleFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a name from being declared twice in one shared root. Two changes that different processes check at once can both
 * pass, so this is asked again of the very files that the commit lands on. Thread-safe.
 */
public final class RootNames {
    private static final Set<String> DECLARED_ONCE =
            Set.of("resource", "data", "ephemeral", "module", "output", "variable");

    /** By a file's version, as of the last look. */
    private Map<Object, Set<String>> known = Map.of();

    /**
     * Checks the files that one delivery is about to write.
     *
     * @param isUnique tells a name that no other request would use, for which the root is not read
     * @param own the files that are or were the request's
     * @throws Taken if another file declares a name that the request does not have yet
     */
    public void requireFree(
            FileSet incoming, Predicate<String> isUnique, Set<String> own, Supplier<List<StoredFile>> root) {
        Set<String> wanted = incoming.paths().stream()
                .flatMap(path -> namesIn(path, () -> incoming.bytes(path)).stream())
                .filter(isUnique.negate())
                .collect(Collectors.toCollection(TreeSet::new));
        if (wanted.isEmpty()) {
            return;
        }
        Map<String, Set<String>> present = read(root.get());
        own.forEach(file -> wanted.removeAll(present.getOrDefault(file, Set.of())));
        present.forEach((file, names) -> names.stream()
                .filter(wanted::contains)
                .findFirst()
                .ifPresent(name -> {
                    throw new Taken(name, file);
                }));
    }

    /** The names by file. */
    private synchronized Map<String, Set<String>> read(List<StoredFile> files) {
        Map<Object, Set<String>> now = new HashMap<>();
        Map<String, Set<String>> byFile = new HashMap<>();
        for (StoredFile file : files) {
            Set<String> names = known.get(file.version());
            names = names != null ? names : namesIn(file.name(), file.content());
            now.put(file.version(), names);
            byFile.put(file.name(), names);
        }
        known = now;
        return byFile;
    }

    /** An override repeats names by design, and so does a {@code .tofu} file. */
    private static Set<String> namesIn(String file, Supplier<byte[]> content) {
        if (!RootFiles.isConfiguration(file) || ModuleFiles.isOverride(file) || file.matches(".*\\.tofu(\\.json)?")) {
            return Set.of();
        }
        return Declaration.in(file, content.get()).stream()
                .flatMap(RootNames::namesOf)
                .collect(Collectors.toSet());
    }

    private static Stream<String> namesOf(Declaration block) {
        if (block.is("locals")) {
            return block.arguments().keySet().stream()
                    .filter(name -> !name.equals("//"))
                    .map("local."::concat);
        }
        return DECLARED_ONCE.contains(block.type()) && block.is(block.type())
                ? Stream.of(block.address())
                : Stream.empty();
    }

    public static final class Taken extends WaybillException {
        private static final long serialVersionUID = 1L;

        Taken(String name, String file) {
            super("The request declares " + Text.quote(name) + ", and so does " + Text.quote(file)
                    + " in the root that it shares. Give it a name of its own.");
        }
    }
}

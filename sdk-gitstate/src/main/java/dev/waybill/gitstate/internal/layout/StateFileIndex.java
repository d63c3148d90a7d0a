package dev.waybill.gitstate.internal.layout;

import dev.waybill.core.InvalidInputException;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.gitstate.internal.tree.FileTree.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which state files list each file of a destination in mode {@code none}, whoever wrote them. A state file is read once
 * and again only when it changes; the destinations used least recently are forgotten.
 *
 * <p>Used by the store's thread alone.
 */
public final class StateFileIndex {
    private static final int MOST_STATE_FILES_KEPT = 60_000;

    private record Known(Entry stateFile, List<String> files) {}

    /** One destination's, valid until the next call for that destination. */
    private static final class Claims implements FileClaims {
        private final Map<String, Known> byStateFile = new HashMap<>();
        private final Map<String, List<String>> byFile = new HashMap<>();
        /** What the maps were made from. Null if that was cut short, and every state file must be looked at. */
        private FileTree.@Nullable Listing seen;

        @Override
        public List<String> on(String file) {
            return byFile.getOrDefault(file, List.of());
        }

        private void update(FileTree draft, Location location) {
            FileTree.Listing now = draft.listing(location.resolve(KratixStateFile.DIRECTORY));
            List<? extends Entry> changed =
                    now.without(seen).stream().filter(Entry::isFile).toList();
            Set<String> gone = new HashSet<>(
                    seen == null
                            ? byStateFile.keySet()
                            : seen.without(now).stream().map(Entry::name).toList());
            seen = null;
            for (Entry entry : changed) {
                gone.remove(entry.name());
                Known known = byStateFile.get(entry.name());
                if (known == null || !known.stateFile().equals(entry)) {
                    forget(entry.name());
                    learn(entry.name(), new Known(entry, filesOf(entry.name(), draft, location)));
                }
            }
            gone.forEach(this::forget);
            seen = now;
        }

        private void learn(String name, Known known) {
            byStateFile.put(name, known);
            known.files()
                    .forEach(file -> byFile.computeIfAbsent(file, unused -> new ArrayList<>(1))
                            .add(name));
        }

        private void forget(String name) {
            Known known = byStateFile.remove(name);
            if (known != null) {
                known.files()
                        .forEach(file -> byFile.computeIfPresent(file, (unused, names) -> {
                            names.remove(name);
                            return names.isEmpty() ? null : names;
                        }));
            }
        }
    }

    private final Map<String, Claims> byDirectory = new LinkedHashMap<>(16, 0.75f, true);
    private int kept;

    FileClaims claims(FileTree draft, Location location) {
        Claims claims = byDirectory.computeIfAbsent(location.directory(), unused -> new Claims());
        kept -= claims.byStateFile.size();
        try {
            claims.update(draft, location);
        } finally {
            kept += claims.byStateFile.size();
        }
        Iterator<Claims> oldestFirst = byDirectory.values().iterator();
        while (kept > MOST_STATE_FILES_KEPT && byDirectory.size() > 1) {
            kept -= oldestFirst.next().byStateFile.size();
            oldestFirst.remove();
        }
        return claims;
    }

    /** One that cannot be read claims nothing, and its files stay safe as those of an unknown owner. */
    static List<String> filesOf(String stateFile, FileTree draft, Location location) {
        try {
            return draft.read(KratixStateFile.path(location, stateFile))
                    .map(content -> KratixStateFile.read(location.path(), content, stateFile))
                    .orElse(List.of());
        } catch (InvalidInputException e) {
            return List.of();
        }
    }
}

package dev.waybill.flow.internal.files;

import dev.waybill.core.internal.TreeView;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A stored tree as some edits would leave it. */
public final class EditedTree implements TreeView {
    private final TreeView stored;
    private final Map<String, Optional<byte[]>> edits;

    /** By directory, the names that the edits write there. */
    private final Map<String, Map<String, Kind>> written = new HashMap<>();

    /** An empty edit removes the file at its path. */
    public EditedTree(TreeView stored, Map<String, Optional<byte[]>> edits) {
        this.stored = stored;
        this.edits = edits;
        edits.forEach((path, content) -> {
            String directory = ".";
            for (String name : content.isPresent() ? path.split("/", -1) : new String[0]) {
                String entry = TreeView.child(directory, name);
                written.computeIfAbsent(directory, unused -> new HashMap<>())
                        .put(name, entry.equals(path) ? Kind.FILE : Kind.DIRECTORY);
                directory = entry;
            }
        });
    }

    @Override
    public Map<String, Kind> list(String directory) {
        Map<String, Kind> entries = new TreeMap<>(stored.list(directory));
        entries.keySet().removeIf(name -> edits.containsKey(TreeView.child(directory, name)));
        entries.putAll(written.getOrDefault(directory, Map.of()));
        return entries;
    }

    @Override
    public byte[] read(String path) {
        return edits.getOrDefault(path, Optional.empty()).orElseGet(() -> stored.read(path));
    }
}

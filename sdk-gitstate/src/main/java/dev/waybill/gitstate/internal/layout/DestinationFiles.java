package dev.waybill.gitstate.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.FileSet;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.WorkEntry;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.LinkedHashMap;
import java.util.Map;

/** The files that belong to a destination itself: its placeholder, and Kratix's canaries. */
public final class DestinationFiles {
    private static final String PLACEHOLDER_KEY = "placeholder ";
    private static final String NAMESPACE = """
            apiVersion: v1
            kind: Namespace
            metadata:
              name: kratix-worker-system
            spec: {}
            status: {}
            """;
    private static final String CONFIG_MAP = """
            apiVersion: v1
            data:
              canary: this confirms your infrastructure is reading from Kratix state stores
            kind: ConfigMap
            metadata:
              name: kratix-info
              namespace: kratix-worker-system
            """;

    private final StoreContents contents;
    private final FileTree draft;

    public DestinationFiles(StoreContents contents) {
        this.contents = contents;
        this.draft = contents.draft();
    }

    boolean isPlaceholder(Location location, String file) {
        return recordedPlaceholder(location).containsKey(file);
    }

    /**
     * Writes the placeholder's files where they are missing or are still as we left them. Anything else at their paths
     * holds the directory open just as well, and is left alone.
     */
    public void keepPlaceholder(Location location, FileSet placeholder) {
        if (placeholder.isEmpty()) {
            return;
        }
        Map<String, ContentId> before = recordedPlaceholder(location);
        before.forEach((file, id) -> {
            if (!placeholder.contains(file) && id.equals(draft.fileId(location.resolve(file)))) {
                draft.remove(location.resolve(file));
            }
        });
        Map<String, ContentId> after = new LinkedHashMap<>();
        for (String file : placeholder.paths()) {
            ContentId existing = draft.fileId(location.resolve(file));
            ContentId ours = before.get(file);
            if (existing == null ? !isClaimed(location, file) : existing.equals(ours)) {
                after.put(file, draft.put(location.resolve(file), placeholder.bytes(file)));
            } else if (ours != null && existing != null) {
                after.put(file, ours);
            }
        }
        String key = placeholderKey(location);
        contents.record().put(key, key, after.isEmpty() ? null : WorkEntry.filesToValue(after));
    }

    /** Writes or removes both canaries, except where a placement has written a file of that name. */
    public void setCanaries(Location location, boolean present) {
        boolean nested = location.isNested();
        setCanary(location, (nested ? "dependencies/" : "") + "kratix-canary-namespace.yaml", NAMESPACE, present);
        setCanary(location, (nested ? "resources/" : "") + "kratix-canary-configmap.yaml", CONFIG_MAP, present);
    }

    private void setCanary(Location location, String file, String content, boolean present) {
        String path = location.resolve(file);
        boolean asWanted =
                present ? ContentId.of(content.getBytes(UTF_8)).equals(draft.fileId(path)) : draft.find(path) == null;
        if (asWanted || isClaimed(location, file)) {
            return;
        }
        if (present) {
            draft.put(path, content.getBytes(UTF_8));
        } else {
            draft.remove(path);
        }
    }

    private boolean isClaimed(Location location, String file) {
        return !contents.claims(location).on(file).isEmpty();
    }

    private Map<String, ContentId> recordedPlaceholder(Location location) {
        String key = placeholderKey(location);
        return contents.record().find(key, key, WorkEntry::readFiles).orElse(Map.of());
    }

    private String placeholderKey(Location location) {
        return contents.record().pathKey(PLACEHOLDER_KEY, location.directory());
    }
}

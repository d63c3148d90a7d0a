package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.FileSet;
import dev.waybill.scheduling.FilepathMode;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.jgit.lib.ObjectId;

/** The files that belong to a destination itself: its placeholder, and Kratix's canaries. */
final class Fixtures {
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

    private final Transaction transaction;
    private final Draft draft;

    Fixtures(Transaction transaction) {
        this.transaction = transaction;
        this.draft = transaction.draft();
    }

    boolean isPlaceholder(Location location, String file) {
        return recordedPlaceholder(location).containsKey(file);
    }

    /**
     * Writes the placeholder's files where they are missing or are still as we left them. Anything else at their paths
     * holds the directory open just as well, and is left alone.
     */
    void keepPlaceholder(Location location, FileSet placeholder) {
        if (placeholder.isEmpty()) {
            return;
        }
        Map<String, ObjectId> before = recordedPlaceholder(location);
        before.forEach((file, id) -> {
            if (!placeholder.contains(file) && id.equals(draft.fileId(location.resolve(file)))) {
                draft.remove(location.resolve(file));
            }
        });
        Map<String, ObjectId> after = new LinkedHashMap<>();
        for (String file : placeholder.paths()) {
            ObjectId existing = draft.fileId(location.resolve(file));
            ObjectId ours = before.get(file);
            if (existing == null ? !isClaimed(location, file) : existing.equals(ours)) {
                after.put(file, draft.put(location.resolve(file), placeholder.bytes(file)));
            } else if (ours != null && existing != null) {
                after.put(file, ours);
            }
        }
        String key = placeholderKey(location);
        transaction.record().put(key, key, after.isEmpty() ? null : WorkEntry.filesToValue(after));
    }

    /** Writes or removes both canaries, except where a placement has written a file of that name. */
    void setCanaries(Location location, boolean present) {
        boolean nested = location.mode().equals(FilepathMode.NESTED_BY_METADATA);
        setCanary(location, (nested ? "dependencies/" : "") + "kratix-canary-namespace.yaml", NAMESPACE, present);
        setCanary(location, (nested ? "resources/" : "") + "kratix-canary-configmap.yaml", CONFIG_MAP, present);
    }

    private void setCanary(Location location, String file, String content, boolean present) {
        String path = location.resolve(file);
        if ((!present && draft.find(path) == null) || isClaimed(location, file)) {
            return;
        }
        if (present) {
            draft.put(path, content.getBytes(UTF_8));
        } else {
            draft.remove(path);
        }
    }

    private boolean isClaimed(Location location, String file) {
        return !transaction.claims(location).on(file).isEmpty();
    }

    private Map<String, ObjectId> recordedPlaceholder(Location location) {
        String key = placeholderKey(location);
        return transaction.record().find(key, key, WorkEntry::readFiles).orElse(Map.of());
    }

    private String placeholderKey(Location location) {
        return transaction.record().pathKey(PLACEHOLDER_KEY, location.directory());
    }
}

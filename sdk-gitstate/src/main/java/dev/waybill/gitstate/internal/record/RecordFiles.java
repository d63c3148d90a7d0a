package dev.waybill.gitstate.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files under {@code .waybill/}: lines of a key, a tab and JSON. The record's version decides which file has a key. */
final class RecordFiles {
    private static final StoredFormat FORMAT = new StoredFormat(2, "Upgrade Waybill.");
    private static final String EXTENSION = ".record";
    private static final int SHARED_DIGITS = 3;
    private static final int OWN_DIGITS = 32;
    private static final Pattern SHARED_FILE = Pattern.compile("\\p{XDigit}/\\p{XDigit}/\\p{XDigit}\\.record");

    /** Sees one line, and the file that it is in. */
    interface LineReader {
        void read(String path, String key, String json);
    }

    private final FileTree draft;
    private final String root;
    private final Map<String, SortedMap<String, String>> opened = new HashMap<>();
    private int version;

    /** Refuses a record that a later release wrote. */
    RecordFiles(FileTree draft, String storePath) {
        this.draft = draft;
        this.root = FileTree.join(storePath, ".waybill");
        Optional<String> stated = draft.read(versionFile()).map(RecordFiles::text);
        if (stated.isEmpty()) {
            version = sharedFiles().isEmpty() ? FORMAT.newest() : 1;
            return;
        }
        try {
            version = FORMAT.require(versionFile(), stated.get().strip());
        } catch (InvalidInputException e) {
            // The caller's input is not at fault, and the same call succeeds after an upgrade.
            throw new WaybillException(String.valueOf(e.getMessage()), e);
        }
    }

    int version() {
        return version;
    }

    boolean holds(String path) {
        return path.startsWith(root + "/");
    }

    /** In version 1 a family's keys share one of 4,096 files. In version 2 each subject has a file to itself. */
    String path(String family, String subject) {
        return version == 1 ? hashed(family, SHARED_DIGITS) : hashed(subject, OWN_DIGITS);
    }

    /**
     * A migration's pull request merges cleanly beside a file that a writer has added meanwhile, which version 2 would
     * overlook. Only Git has had version 1, so a bucket is not asked.
     */
    void requireMigrated(String family) {
        if (version > 1 && draft.isLocal() && draft.fileId(hashed(family, SHARED_DIGITS)) != null) {
            throw new WaybillException("The record file " + hashed(family, SHARED_DIGITS)
                    + " is of version 1, and was written while the record's migration waited to be merged."
                    + " Call GitStateStore.migrate() again.");
        }
    }

    private String hashed(String text, int digits) {
        String hash = Digests.sha256Hex(text);
        return root + "/" + hash.charAt(0) + "/" + hash.charAt(1) + "/" + hash.substring(2, digits) + EXTENSION;
    }

    /** A file's JSON by key. Only {@link #put} may change it. */
    SortedMap<String, String> lines(String path) {
        return opened.computeIfAbsent(path, this::read);
    }

    /** Null removes the key. */
    void put(String path, String key, @Nullable String json) {
        SortedMap<String, String> lines = lines(path);
        if (Objects.equals(json, json == null ? lines.remove(key) : lines.put(key, json))) {
            return;
        }
        if (lines.isEmpty()) {
            draft.remove(path);
            return;
        }
        StringBuilder text = new StringBuilder();
        lines.forEach(
                (name, stored) -> text.append(name).append('\t').append(stored).append('\n'));
        draft.put(path, text.toString().getBytes(UTF_8));
        writeVersion();
    }

    /** Reads the whole record, and keeps none of it. */
    void forEachLine(LineReader reader) {
        for (String file : draft.filesUnder(root).keySet()) {
            String path = root + "/" + file;
            if (path.endsWith(EXTENSION)) {
                read(path).forEach((key, json) -> reader.read(path, key, json));
            }
        }
    }

    /** Changes to version 2, and removes the files of version 1 after handing each of their lines to the mover. */
    void migrate(LineReader mover) {
        if (version == 1) {
            version = 2;
            writeVersion();
        }
        for (String path : sharedFiles()) {
            read(path).forEach((key, json) -> mover.read(path, key, json));
            draft.remove(path);
        }
    }

    /** Reports what the reader refuses as damage to this line. */
    static <T> T reading(String path, String key, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (InvalidInputException e) {
            throw damaged(path, key, String.valueOf(e.getMessage()), e);
        }
    }

    private List<String> sharedFiles() {
        return draft.filesUnder(root).keySet().stream()
                .filter(SHARED_FILE.asMatchPredicate())
                .map(file -> root + "/" + file)
                .toList();
    }

    private SortedMap<String, String> read(String path) {
        SortedMap<String, String> lines = new TreeMap<>();
        draft.read(path).map(RecordFiles::text).orElse("").lines().forEach(line -> {
            int tab = line.indexOf('\t');
            if (!line.isBlank() && (tab < 0 || lines.put(line.substring(0, tab), line.substring(tab + 1)) != null)) {
                throw damaged(path, line, "It has no key of its own.", null);
            }
        });
        return lines;
    }

    private static WaybillException damaged(String path, String line, String problem, @Nullable Throwable cause) {
        return new WaybillException(
                "The record file " + path + " is damaged at the line " + Text.quote(line)
                        + ", perhaps by an edit or a merge. Restore it from the branch's history. " + problem,
                cause);
    }

    /** Only a leading byte order mark is dropped, since a recorded path may hold that character. */
    private static String text(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private void writeVersion() {
        draft.put(versionFile(), (version + "\n").getBytes(UTF_8));
    }

    private String versionFile() {
        return root + "/version";
    }
}

package dev.waybill.gitstate.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.WorkId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The store's memory, under {@code .waybill/}: keys with JSON values, one to a line, spread over at most 4,096 files
 * three levels deep. However much a store holds, a delivery reads and writes one small file and three tiny trees.
 *
 * <p>A key's file follows from its <em>family</em>, not from the key, so that works whose names or directories could
 * clash are found side by side.
 */
public final class StoreRecord {
    private static final String DIRECTORY = ".waybill";
    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade Waybill.");
    private static final String WORK = "work ";

    private final FileTree draft;
    private final String storePath;
    private final String root;
    private final Map<String, SortedMap<String, String>> shards = new HashMap<>();

    /** Refuses a record that a later release wrote. */
    public StoreRecord(FileTree draft, String storePath) {
        this.draft = draft;
        this.storePath = storePath;
        this.root = FileTree.join(storePath, DIRECTORY);
        String version =
                draft.read(versionFile()).map(StoreRecord::text).orElse("1").strip();
        try {
            FORMAT.require(versionFile(), version);
        } catch (InvalidInputException e) {
            // The caller's input is not at fault, and the same call succeeds after an upgrade.
            throw new WaybillException(String.valueOf(e.getMessage()), e);
        }
    }

    public boolean holds(String path) {
        return path.startsWith(root + "/");
    }

    public Optional<WorkEntry> work(WorkId id) {
        return find(family(id), WORK + id, stored -> WorkEntry.read(id, stored, storePath));
    }

    /** An entry with nothing to remember is removed. */
    public void put(WorkEntry entry) {
        WorkName name = entry.name();
        boolean keep = entry.released() || !entry.placements().isEmpty();
        put(family(name.id()), WORK + name.id(), keep ? entry.toValue() : null);
        if (keep || bearerOf(name).equals(Optional.of(name.id()))) {
            put(name.stem(), nameKey(name), keep ? Value.of(name.id().toString()) : null);
        }
    }

    /** The work that goes by this name. */
    public Optional<WorkId> bearerOf(WorkName name) {
        return find(name.stem(), nameKey(name), id -> WorkId.parse(id.asString()));
    }

    /** Other works that differ from this one only in their namespace, or in being a dry run. */
    public List<WorkEntry> namesakes(WorkId id) {
        String family = family(id);
        return workIds(shardPath(family))
                .filter(other -> !other.equals(id) && family(other).equals(family))
                .flatMap(other -> work(other).stream())
                .toList();
    }

    /** Reads the whole record, in no particular order. */
    public List<WorkEntry> works() {
        return findAll(WORK, (id, stored) -> WorkEntry.read(WorkId.parse(id), stored, storePath));
    }

    /** Reads every key of one kind, less that prefix, with its value. */
    public <T> List<T> findAll(String prefix, BiFunction<String, Value, T> reader) {
        List<T> found = new ArrayList<>();
        for (String file : draft.filesUnder(root).keySet()) {
            String path = root + "/" + file;
            if (path.endsWith(".record")) {
                readShard(path).forEach((key, json) -> {
                    if (key.startsWith(prefix)) {
                        found.add(reading(
                                path, key, () -> reader.apply(key.substring(prefix.length()), Json.parse(json))));
                    }
                });
            }
        }
        return found;
    }

    /** The key of something that belongs to a path. It leaves out the store's own path, so a store can be moved. */
    public String pathKey(String prefix, String path) {
        return prefix
                + (path.equals(storePath) ? "." : path.substring(storePath.isEmpty() ? 0 : storePath.length() + 1));
    }

    /** The reverse of {@link #pathKey}, for a key less its prefix. */
    public String pathOf(String key) {
        return FileTree.join(storePath, SlashPaths.requireSafeFile(key));
    }

    public <T> Optional<T> find(String family, String key, Function<Value, T> reader) {
        String path = shardPath(family);
        return Optional.ofNullable(shard(path).get(key))
                .map(json -> reading(path, key, () -> reader.apply(Json.parse(json))));
    }

    /** Null removes the key. */
    public void put(String family, String key, @Nullable Value value) {
        String path = shardPath(family);
        SortedMap<String, String> shard = shard(path);
        String json = value == null ? null : value.toJson();
        if (Objects.equals(json, json == null ? shard.remove(key) : shard.put(key, json))) {
            return;
        }
        if (shard.isEmpty()) {
            draft.remove(path);
            return;
        }
        StringBuilder lines = new StringBuilder();
        shard.forEach(
                (name, stored) -> lines.append(name).append('\t').append(stored).append('\n'));
        draft.put(path, lines.toString().getBytes(UTF_8));
        draft.put(versionFile(), (FORMAT.newest() + "\n").getBytes(UTF_8));
    }

    private Stream<WorkId> workIds(String path) {
        return shard(path).keySet().stream()
                .filter(key -> key.startsWith(WORK))
                .map(key -> reading(path, key, () -> WorkId.parse(key.substring(WORK.length()))));
    }

    private SortedMap<String, String> shard(String path) {
        return shards.computeIfAbsent(path, this::readShard);
    }

    private SortedMap<String, String> readShard(String path) {
        SortedMap<String, String> shard = new TreeMap<>();
        draft.read(path).map(StoreRecord::text).orElse("").lines().forEach(line -> {
            int tab = line.indexOf('\t');
            if (!line.isBlank() && (tab < 0 || shard.put(line.substring(0, tab), line.substring(tab + 1)) != null)) {
                throw damaged(path, line, "It has no key of its own.", null);
            }
        });
        return shard;
    }

    private static <T> T reading(String path, String key, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (InvalidInputException e) {
            throw damaged(path, key, String.valueOf(e.getMessage()), e);
        }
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

    private String versionFile() {
        return root + "/version";
    }

    private String shardPath(String family) {
        String hash = Digests.sha256Hex(family);
        return root + "/" + hash.charAt(0) + "/" + hash.charAt(1) + "/" + hash.charAt(2) + ".record";
    }

    /** For most works this is also the stem of their name, so that both their lines share a file. */
    private static String family(WorkId id) {
        return id.promise() + id.resource().map(resource -> "-" + resource).orElse("") + "-"
                + id.pipeline().orElse("static-deps");
    }

    private static String nameKey(WorkName name) {
        return "name " + name.namespace() + "-" + name.name();
    }
}

package dev.waybill.gitstate.internal.record;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.WorkId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The store's memory, under {@code .waybill/}: keys with JSON values. However much a store holds, a delivery reads and
 * writes a few small files, found by name. In version 2 unrelated works have none of them in common.
 *
 * <p>A key's <em>family</em> matters only in version 1, where it puts works that could clash side by side.
 */
public final class StoreRecord {
    private static final String WORK = "work ";
    private static final String REMOVED = "removed ";
    private static final String DIRECTORY = "directory ";

    private final RecordFiles files;
    private final String storePath;

    /** Refuses a record that a later release wrote. */
    public StoreRecord(FileTree draft, String storePath) {
        this.files = new RecordFiles(draft, storePath);
        this.storePath = storePath;
    }

    /** 2 for a store that has no record yet. */
    public int version() {
        return files.version();
    }

    public boolean holds(String path) {
        return files.holds(path);
    }

    /** The file that changes whenever the work's placements do. */
    public String fileOf(WorkId id) {
        return fileOf(family(id), WORK + id);
    }

    public Optional<WorkEntry> work(WorkId id) {
        return find(family(id), WORK + id, stored -> WorkEntry.read(id, stored, storePath));
    }

    /** An entry with nothing to remember is removed. */
    public void put(WorkEntry entry) {
        WorkName name = entry.name();
        if (version() > 1) {
            Set<String> held = borrowedDirectories(entry);
            work(name.id()).map(this::borrowedDirectories).orElse(Set.of()).stream()
                    .filter(key -> !held.contains(key))
                    .forEach(key -> put(key, key, null));
            held.forEach(key -> put(key, key, Value.of(name.id().toString())));
        }
        boolean keep = entry.released() || !entry.placements().isEmpty();
        put(family(name.id()), WORK + name.id(), keep ? entry.toValue() : null);
        if (keep || bearerOf(name).equals(Optional.of(name.id()))) {
            put(name.stem(), nameKey(name), keep ? Value.of(name.id().toString()) : null);
        }
    }

    /** The placements that have been withdrawn since the work was last written, each marked by its removal. */
    public Optional<WorkEntry> removed(WorkId id) {
        return find(family(id), REMOVED + id, stored -> WorkEntry.read(id, stored, storePath));
    }

    public void putRemoved(WorkName name, List<Placement> removed) {
        put(
                family(name.id()),
                REMOVED + name.id(),
                removed.isEmpty() ? null : new WorkEntry(name, removed, false).toValue());
    }

    /** The work that goes by this name. */
    public Optional<WorkId> bearerOf(WorkName name) {
        return find(name.stem(), nameKey(name), StoreRecord::workId);
    }

    /** Another work that has the directory that this nested placement would have. */
    public Optional<WorkId> otherOwner(WorkName name, Placement placement) {
        String directory = name.nestedDirectory(placement);
        String key = pathKey(DIRECTORY, directory);
        Stream<WorkId> candidates = version() == 1
                ? namesakes(name.id())
                : Stream.concat(find(key, key, StoreRecord::workId).stream(), Stream.of(name.usualOwner()));
        return candidates
                .filter(other -> !other.equals(name.id()))
                .filter(other -> work(other).stream()
                        .flatMap(WorkEntry::nestedDirectories)
                        .anyMatch(directory::equals))
                .findFirst();
    }

    /** Reads the whole record, in no particular order. */
    public List<WorkEntry> works() {
        return works(entry -> entry);
    }

    /** As {@link #works()}, keeping only what is made of each entry. */
    public <T> List<T> works(Function<WorkEntry, T> keep) {
        return findAll(WORK, (id, stored) -> keep.apply(WorkEntry.read(WorkId.parse(id), stored, storePath)));
    }

    /** Reads every key of one kind, less that prefix, with its value. */
    public <T> List<T> findAll(String prefix, BiFunction<String, Value, T> reader) {
        List<T> found = new ArrayList<>();
        files.forEachLine((path, key, json) -> {
            if (key.startsWith(prefix)) {
                found.add(RecordFiles.reading(
                        path, key, () -> reader.apply(key.substring(prefix.length()), Json.parse(json))));
            }
        });
        return found;
    }

    /** Moves every key of version 1 to its file in version 2, with its value as it stands. */
    public void migrate() {
        files.migrate((path, key, json) -> {
            files.put(fileOf(key, key), key, json);
            if (key.startsWith(WORK)) {
                WorkEntry entry = RecordFiles.reading(
                        path,
                        key,
                        () -> WorkEntry.read(WorkId.parse(key.substring(WORK.length())), Json.parse(json), storePath));
                borrowedDirectories(entry)
                        .forEach(claim ->
                                put(claim, claim, Value.of(entry.name().id().toString())));
            }
        });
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
        files.requireMigrated(family);
        String path = fileOf(family, key);
        return Optional.ofNullable(files.lines(path).get(key))
                .map(json -> RecordFiles.reading(path, key, () -> reader.apply(Json.parse(json))));
    }

    /** Null removes the key. */
    public void put(String family, String key, @Nullable Value value) {
        files.put(fileOf(family, key), key, value == null ? null : value.toJson());
    }

    /** A work's removal stays in its file. Git would take a file of its own for a rename, which can conflict in a merge. */
    private String fileOf(String family, String key) {
        return files.path(family, key.startsWith(REMOVED) ? WORK + key.substring(REMOVED.length()) : key);
    }

    /** The keys of the nested directories whose paths do not tell that they are this work's. */
    private Set<String> borrowedDirectories(WorkEntry entry) {
        return entry.name().usualOwner().equals(entry.name().id())
                ? Set.of()
                : entry.nestedDirectories()
                        .map(directory -> pathKey(DIRECTORY, directory))
                        .collect(Collectors.toSet());
    }

    private Stream<WorkId> namesakes(WorkId id) {
        String path = fileOf(id);
        return files.lines(path).keySet().stream()
                .filter(key -> key.startsWith(WORK))
                .map(key -> RecordFiles.reading(path, key, () -> WorkId.parse(key.substring(WORK.length()))))
                .filter(other -> family(other).equals(family(id)));
    }

    private static WorkId workId(Value stored) {
        return WorkId.parse(stored.asString());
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

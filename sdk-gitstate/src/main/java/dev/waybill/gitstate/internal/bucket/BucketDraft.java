package dev.waybill.gitstate.internal.bucket;

import static dev.waybill.gitstate.internal.Accessor.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.FileChange;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A bucket's objects as a tree, with one caller's edits on top. A directory is there if any key lies below it. */
final class BucketDraft implements FileTree {
    private static final int LONGEST_KEY = 1024;
    private static final int LONGEST_NAME = 255;

    /** XML, in which a server lists keys, cannot carry these. */
    private static final Pattern UNLISTABLE = Pattern.compile("\\p{Cntrl}");

    /** A listing does not tell a content's id, so that is fetched only if it is asked for. */
    private record Listed(String name, boolean isFile, String tag, Supplier<ContentId> content) implements Entry {
        @Override
        public boolean isDirectory() {
            return !isFile;
        }

        @Override
        public ContentId contentId() {
            return content.get();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Listed that && name.equals(that.name) && tag.equals(that.tag);
        }

        @Override
        public int hashCode() {
            return Objects.hash(name, tag);
        }
    }

    private final Keys base;
    private final Overlay own;
    private final String root;
    private int editCount;

    BucketDraft(Keys base) {
        this(base, "");
    }

    private BucketDraft(Keys base, String root) {
        this.base = base;
        this.own = new Overlay(base);
        this.root = root;
    }

    List<Edit> edits() {
        return own.edits();
    }

    @Override
    public boolean isLocal() {
        return false;
    }

    @Override
    public @Nullable Entry find(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        Blob file = path.isEmpty() ? null : own.get(key(path));
        if (file != null) {
            return new Listed(name, true, file.tag(), () -> Blob.idOf(file));
        }
        Map<String, String> below = below(path, "");
        return below.isEmpty() ? null : directory(name, below);
    }

    @Override
    public @Nullable ContentId fileId(String path) {
        Blob file = own.get(key(path));
        return file == null ? null : Blob.idOf(file);
    }

    @Override
    public Optional<byte[]> read(String path) {
        return Optional.ofNullable(own.get(key(path))).map(Blob::bytes);
    }

    @Override
    public Optional<byte[]> readOriginal(String path) {
        return Optional.ofNullable(base.get(key(path))).map(Blob::bytes);
    }

    @Override
    public List<Entry> list(String directory) {
        return list(directory, "");
    }

    @Override
    public List<Entry> list(String directory, String nameStart) {
        List<Entry> entries = new ArrayList<>();
        Map<String, Map<String, String>> directories = new TreeMap<>();
        below(directory, nameStart).forEach((path, tag) -> {
            int slash = path.indexOf('/');
            if (slash < 0) {
                entries.add(new Listed(path, true, tag, () -> Blob.idOf(own.get(key(FileTree.join(directory, path))))));
            } else {
                directories
                        .computeIfAbsent(path.substring(0, slash), unused -> new TreeMap<>())
                        .put(path.substring(slash + 1), tag);
            }
        });
        directories.forEach((name, tags) -> entries.add(directory(name, tags)));
        return entries;
    }

    @Override
    public Map<String, ContentId> filesUnder(String directory) {
        Map<String, ContentId> files = new TreeMap<>();
        for (String path : below(directory, "").keySet()) {
            ContentId id = fileId(FileTree.join(directory, path));
            if (id != null) {
                files.put(path, id);
            }
        }
        return files;
    }

    @Override
    public FileTree subtree(String directory) {
        return new BucketDraft(base, key(directory));
    }

    @Override
    public ContentId put(String path, byte[] content) {
        String key = key(path);
        requireFit(key);
        Blob old = own.get(key);
        Blob blob = new Blob(content);
        if (old == null && !isRecord(key)) {
            requireUnobstructed(path);
        }
        if (!Blob.same(old, blob)) {
            own.set(key, blob);
            editCount++;
        }
        return Blob.idOf(blob);
    }

    @Override
    public void remove(String path) {
        if (own.get(key(path)) != null) {
            own.set(key(path), null);
            editCount++;
        }
    }

    @Override
    public int editCount() {
        return editCount;
    }

    @Override
    public Map<String, FileChange.Kind> changes() {
        Map<String, FileChange.Kind> changes = new LinkedHashMap<>();
        edits().forEach(edit -> changes.put(
                edit.path(),
                edit.before() == null
                        ? FileChange.Kind.ADDED
                        : edit.after() == null ? FileChange.Kind.REMOVED : FileChange.Kind.MODIFIED));
        return changes;
    }

    private String key(String path) {
        return FileTree.join(root, path);
    }

    /** Tags by path from the directory. */
    private Map<String, String> below(String directory, String nameStart) {
        String prefix = key(directory).isEmpty() ? "" : key(directory) + "/";
        Map<String, String> tags = new TreeMap<>();
        own.list(prefix + nameStart).forEach((key, tag) -> tags.put(key.substring(prefix.length()), tag));
        return tags;
    }

    private static Entry directory(String name, Map<String, String> tags) {
        ContentId id = ContentId.of(tags.toString().getBytes(UTF_8));
        return new Listed(name, false, id.name(), () -> id);
    }

    private static boolean isRecord(String key) {
        return ("/" + key).contains("/.waybill/");
    }

    /** S3 would take both {@code a} and {@code a/b}, and then no agent could copy the bucket to a disk. */
    private void requireUnobstructed(String path) {
        Optional<String> cause = Edit.parentsOf(path)
                .filter(parent -> own.get(key(parent)) != null)
                .findFirst()
                .map(parent -> Text.quote(parent) + " exists and is not a directory")
                .or(() ->
                        below(path, "").isEmpty() ? Optional.empty() : Optional.of("a directory of that name exists"));
        if (cause.isPresent()) {
            throw API.refusal(
                    DeliveryRefusedException.Reason.NOT_OWNER,
                    "Cannot write " + Text.quote(path) + ": " + cause.get()
                            + ". Choose another name, or move what is in the way.");
        }
        if (own.keepsDirectory(key(path))) {
            throw API.refusal(
                    DeliveryRefusedException.Reason.NOT_OWNER,
                    "Cannot write " + Text.quote(path) + ": the server keeps a directory of that name. "
                            + Bucket.KEPT_DIRECTORY);
        }
    }

    private static void requireFit(String key) {
        if (key.getBytes(UTF_8).length > LONGEST_KEY
                || UNLISTABLE.matcher(key).find()
                || Stream.of(key.split("/")).anyMatch(name -> name.getBytes(UTF_8).length > LONGEST_NAME)) {
            throw new InvalidInputException(
                    "The path %s cannot be an object's key. Keep it to %d bytes, with %d to a name and no control character."
                            .formatted(Text.quote(key), LONGEST_KEY, LONGEST_NAME));
        }
    }
}

package dev.waybill.gitstate.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * One Git tree and the edits made to it. Lookups search the tree's bytes and writing splices them, so entries that
 * are not touched are never decoded.
 */
final class GitTree {
    record Entry(String name, int mode, ObjectId id) implements FileTree.Entry {
        @Override
        public ContentId contentId() {
            byte[] raw = new byte[Constants.OBJECT_ID_LENGTH];
            id.copyRawTo(raw, 0);
            return ContentId.fromRaw(raw);
        }

        @Override
        public boolean isFile() {
            return !isDirectory() && !isSubmodule();
        }

        @Override
        public boolean isDirectory() {
            return FileMode.TREE.equals(mode);
        }

        boolean isSubmodule() {
            return FileMode.GITLINK.equals(mode);
        }
    }

    private final byte[] raw;
    /** Where each entry starts, followed by the length of {@link #raw}. */
    private final int[] starts;
    /** By Git's sort key. An empty value removes the entry. */
    private final TreeMap<byte[], Optional<Entry>> edits = new TreeMap<>(Arrays::compareUnsigned);

    private int size;

    GitTree(byte[] raw) {
        this(raw, startsIn(raw));
    }

    private GitTree(byte[] raw, int[] starts) {
        this.raw = raw;
        this.starts = starts;
        size = starts.length - 1;
    }

    private static int[] startsIn(byte[] raw) {
        IntStream.Builder found = IntStream.builder();
        for (int at = 0; at < raw.length; at = indexOf(raw, 0, at) + 1 + Constants.OBJECT_ID_LENGTH) {
            found.add(at);
        }
        return found.add(raw.length).build().toArray();
    }

    boolean isEmpty() {
        return size == 0;
    }

    @Nullable
    Entry find(String name) {
        Entry file = find(sortKey(name, false));
        return file != null ? file : find(sortKey(name, true));
    }

    private @Nullable Entry find(byte[] key) {
        Optional<Entry> edit = edits.get(key);
        if (edit != null) {
            return edit.orElse(null);
        }
        int index = search(key);
        return index < 0 ? null : entry(index);
    }

    /** In no particular order. */
    List<Entry> entries() {
        List<Entry> entries = new ArrayList<>(size);
        for (int i = 0; i < starts.length - 1; i++) {
            if (edits.isEmpty() || !edits.containsKey(sortKey(i))) {
                entries.add(entry(i));
            }
        }
        edits.values().forEach(edit -> edit.ifPresent(entries::add));
        return entries;
    }

    void put(Entry entry) {
        remove(entry.name());
        edits.put(sortKey(entry.name(), entry.isDirectory()), Optional.of(entry));
        size++;
    }

    void remove(String name) {
        Entry old = find(name);
        if (old != null) {
            edits.put(sortKey(name, old.isDirectory()), Optional.empty());
            size--;
        }
    }

    FileTree.Listing listing() {
        return new Listing(edits.isEmpty() ? new GitTree(raw, starts) : new GitTree(spliced()));
    }

    /** Walks two trees without edits side by side, and decodes only the entries that differ. */
    private record Listing(GitTree tree) implements FileTree.Listing {
        @Override
        public List<Entry> without(FileTree.@Nullable Listing listing) {
            if (!(listing instanceof Listing other)) {
                return tree.entries();
            }
            List<Entry> entries = new ArrayList<>();
            for (int i = 0, twin = 0; i < tree.size; i++, twin++) {
                if (!tree.isSame(i, other.tree, twin)) {
                    twin = other.tree.search(tree.sortKey(i));
                    if (!tree.isSame(i, other.tree, twin)) {
                        entries.add(tree.entry(i));
                    }
                }
            }
            return entries;
        }
    }

    private boolean isSame(int index, GitTree other, int twin) {
        return twin >= 0
                && twin < other.size
                && Arrays.equals(
                        raw, starts[index], starts[index + 1], other.raw, other.starts[twin], other.starts[twin + 1]);
    }

    GitObject toObject() {
        return GitObject.of(Constants.OBJ_TREE, spliced());
    }

    private byte[] spliced() {
        ByteArrayOutputStream out = new ByteArrayOutputStream(raw.length + 128 * edits.size());
        int copied = 0;
        for (Map.Entry<byte[], Optional<Entry>> edit : edits.entrySet()) {
            int index = search(edit.getKey());
            int until = starts[index < 0 ? -index - 1 : index];
            out.write(raw, copied, until - copied);
            copied = index < 0 ? until : starts[index + 1];
            edit.getValue().ifPresent(entry -> {
                byte[] id = new byte[Constants.OBJECT_ID_LENGTH];
                entry.id().copyRawTo(id, 0);
                out.writeBytes((Integer.toOctalString(entry.mode()) + " " + entry.name() + "\0").getBytes(UTF_8));
                out.writeBytes(id);
            });
        }
        out.write(raw, copied, raw.length - copied);
        return out.toByteArray();
    }

    /** As {@link Arrays#binarySearch(int[], int)}. */
    private int search(byte[] key) {
        int low = 0;
        int high = starts.length - 2;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = Arrays.compareUnsigned(sortKey(middle), key);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -low - 1;
    }

    private Entry entry(int index) {
        int name = indexOf(raw, ' ', starts[index]) + 1;
        int id = starts[index + 1] - Constants.OBJECT_ID_LENGTH;
        return new Entry(new String(raw, name, id - 1 - name, UTF_8), mode(index), ObjectId.fromRaw(raw, id));
    }

    private int mode(int index) {
        int mode = 0;
        for (int at = starts[index]; raw[at] != ' '; at++) {
            mode = mode * 8 + raw[at] - '0';
        }
        return mode;
    }

    /** Git sorts a directory as if its name ended in a slash, and any other name with its closing NUL. */
    private byte[] sortKey(int index) {
        int name = indexOf(raw, ' ', starts[index]) + 1;
        byte[] key = Arrays.copyOfRange(raw, name, starts[index + 1] - Constants.OBJECT_ID_LENGTH);
        if (FileMode.TREE.equals(mode(index))) {
            key[key.length - 1] = '/';
        }
        return key;
    }

    private static byte[] sortKey(String name, boolean directory) {
        return (name + (directory ? "/" : "\0")).getBytes(UTF_8);
    }

    private static int indexOf(byte[] raw, int wanted, int from) {
        int at = from;
        while (raw[at] != wanted) {
            at++;
        }
        return at;
    }
}

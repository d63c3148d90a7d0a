package dev.waybill.gitstate.internal.pack;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.core.internal.TempDirectory;
import dev.waybill.gitstate.internal.pack.PackFile.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.AnyObjectId;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectIdOwnerMap;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.jspecify.annotations.Nullable;

/**
 * What fetches have brought, in a temporary file. A pack does not state its objects' ids, so each must be made and
 * hashed. JGit's parser does that in memory for every delta, however large. Here a delta of a large file stays unnamed
 * until a {@link #search} needs it, and is then made on disk.
 *
 * <p>For one thread. A failure to read the file is an {@link UncheckedIOException}.
 */
public final class FetchedPack implements AutoCloseable {
    private static final long LARGE_FILE_BYTES = 8L << 20;

    private static final class Named extends ObjectIdOwnerMap.Entry {
        private static final long serialVersionUID = 1L;

        final long offset;

        Named(ObjectId id, long offset) {
            super(id);
            this.offset = offset;
        }
    }

    private interface Reading<T> {
        T read() throws IOException;
    }

    private final TempDirectory directory = TempDirectory.create("waybill-git-");
    private final PackFile file;
    private final Unpacker unpacker;
    private final boolean commitsOnly;
    private final ObjectIdOwnerMap<Named> index = new ObjectIdOwnerMap<>();
    private final List<Long> unnamed = new ArrayList<>();
    private final MessageDigest sha1 = Constants.newMessageDigest();
    private final byte[] buffer = new byte[8192];

    public FetchedPack() {
        this(false);
    }

    private FetchedPack(boolean commitsOnly) {
        this.commitsOnly = commitsOnly;
        try {
            file = new PackFile(directory.path().resolve("pack"));
        } catch (IOException e) {
            directory.close();
            throw new UncheckedIOException(e);
        }
        unpacker = new Unpacker(file, directory.path(), this::offsetOf);
    }

    /** One that passes over the trees and files which a server that cannot filter sends with its commits. */
    public static FetchedPack ofCommits() {
        return new FetchedPack(true);
    }

    /** Whether an object is a file too large to keep in memory unasked. */
    public static boolean isLarge(int type, long size) {
        return type == Constants.OBJ_BLOB && size > LARGE_FILE_BYTES;
    }

    public Path directory() {
        return directory.path();
    }

    public long bytesOnDisk() {
        return file.length();
    }

    /** Adds a pack that is not thin. */
    void receive(InputStream in) throws IOException {
        long offset = file.length() + PackFile.HEADER_LENGTH;
        Set<Long> commits = new HashSet<>();
        for (int left = file.append(in); left > 0; left--) {
            Entry entry = file.entryAt(offset);
            boolean wanted = !commitsOnly
                    || entry.type() == Constants.OBJ_COMMIT
                    || entry.baseId() != null
                    || commits.contains(entry.baseOffset());
            if (!wanted) {
                skip(file.open(entry));
            } else if (!entry.isDelta()) {
                name(offset, entry.type(), entry.size(), file.open(entry));
            } else if (!name(offset, unpacker.inMemory(offset))) {
                skip(file.open(entry));
                unnamed.add(offset);
            }
            if (wanted && commitsOnly) {
                commits.add(offset);
            }
            // Each way above, the entry was the last to be read, and to its end.
            offset = file.after(entry);
        }
        // A delta may come before the base that it names by id.
        for (boolean named = true; named; ) {
            named = unnamed.removeIf(delta -> unchecked(() -> name(delta, unpacker.inMemory(delta))));
        }
    }

    /** May be false for a large file that {@link #search} would find. */
    public boolean has(AnyObjectId id) {
        return index.contains(id);
    }

    /** As {@link #has}, after making as many of the large files as it takes to tell. */
    public boolean search(ObjectId id) {
        for (boolean named = true; named && !has(id); ) {
            named = unnamed.removeIf(delta -> !has(id) && unchecked(() -> name(delta, unpacker.onDisk(delta))));
        }
        return has(id);
    }

    /** Null for a large file too. */
    public @Nullable GitObject findSmall(ObjectId id) {
        try {
            ObjectLoader object = has(id) ? unpacker.inMemory(offsetOf(id)) : null;
            return object == null ? null : new GitObject(object.getType(), object.getCachedBytes(), id);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public GitObject get(ObjectId id) {
        return unchecked(() -> {
            ObjectLoader object = open(id);
            return new GitObject(object.getType(), object.getCachedBytes(Integer.MAX_VALUE), id);
        });
    }

    /** For JGit's walks. A large file's stream must be read before anything else is. */
    public ObjectReader reader() {
        return new ObjectReader() {
            @Override
            public ObjectLoader open(AnyObjectId id, int type) throws IOException {
                return FetchedPack.this.open(id);
            }

            @Override
            public long getObjectSize(AnyObjectId id, int type) throws IOException {
                return unpacker.size(require(id));
            }

            @Override
            public Collection<ObjectId> resolve(AbbreviatedObjectId start) {
                return StreamSupport.stream(index.spliterator(), false)
                        .filter(id -> start.prefixCompare(id) == 0)
                        .map(Named::copy)
                        .toList();
            }

            @Override
            public Set<ObjectId> getShallowCommits() {
                return Set.of();
            }

            @Override
            public ObjectReader newReader() {
                return this;
            }

            @Override
            public void close() {}
        };
    }

    private ObjectLoader open(AnyObjectId id) throws IOException {
        long offset = require(id);
        ObjectLoader small = unpacker.inMemory(offset);
        return small != null ? small : Objects.requireNonNull(unpacker.onDisk(offset));
    }

    private long require(AnyObjectId id) throws MissingObjectException {
        if (!has(id)) {
            throw new MissingObjectException(id.copy(), "object");
        }
        return offsetOf(id);
    }

    private long offsetOf(AnyObjectId id) {
        Named named = index.get(id);
        return named == null ? Unpacker.UNKNOWN : named.offset;
    }

    /** False if the object could not be made. */
    private boolean name(long offset, @Nullable ObjectLoader object) throws IOException {
        if (object != null) {
            try (InputStream content = object.openStream()) {
                name(offset, object.getType(), object.getSize(), content);
            }
        }
        return object != null;
    }

    private void name(long offset, int type, long size, InputStream content) throws IOException {
        sha1.reset();
        sha1.update((Constants.typeString(type) + " " + size + "\0").getBytes(US_ASCII));
        for (int count; (count = content.read(buffer)) >= 0; ) {
            sha1.update(buffer, 0, count);
        }
        index.addIfAbsent(new Named(ObjectId.fromRaw(sha1.digest()), offset));
    }

    private void skip(InputStream content) throws IOException {
        int count = 0;
        while (count >= 0) {
            count = content.read(buffer);
        }
    }

    private static <T> T unchecked(Reading<T> reading) {
        try {
            return reading.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try (directory) {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

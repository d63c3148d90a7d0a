package dev.waybill.gitstate.internal.pack;

import dev.waybill.gitstate.internal.pack.PackFile.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.ToLongFunction;
import org.eclipse.jgit.errors.LargeObjectException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectStream;
import org.jspecify.annotations.Nullable;

/** Makes the object at an offset from its chain of deltas: in memory, or on disk if the chain has a large file. */
final class Unpacker {
    static final long UNKNOWN = -1;

    private static final long CACHE_BYTES = 8L << 20;
    private static final int CACHE_OVERHEAD = 128;

    private final PackFile file;
    private final Path scratch;
    private final ToLongFunction<ObjectId> offsets;
    private final Map<Long, ObjectLoader> cache = new LinkedHashMap<>(16, 0.75f, true);
    private long cached;

    /** {@code offsets} gives {@link #UNKNOWN} for an id that no entry has been found to have. */
    Unpacker(PackFile file, Path scratch, ToLongFunction<ObjectId> offsets) {
        this.file = file;
        this.scratch = scratch;
        this.offsets = offsets;
    }

    long size(long offset) throws IOException {
        Entry entry = file.entryAt(offset);
        return entry.isDelta() ? new Delta(file, entry).resultSize() : entry.size();
    }

    /** Null if the chain has a large file or an unknown base. */
    @Nullable
    ObjectLoader inMemory(long offset) throws IOException {
        Deque<Entry> chain = chain(offset, cache::containsKey);
        if (chain == null) {
            return null;
        }
        Entry first = chain.pop();
        ObjectLoader object = cache.get(first.offset());
        if (object == null) {
            if (FetchedPack.isLarge(first.type(), first.size())) {
                return null;
            }
            byte[] bytes = new byte[Math.toIntExact(first.size())];
            file.open(first).readNBytes(bytes, 0, bytes.length);
            object = remember(first, first.type(), bytes);
        }
        for (Entry entry : chain) {
            Delta delta = new Delta(file, entry);
            if (FetchedPack.isLarge(object.getType(), delta.resultSize())) {
                return null;
            }
            object = remember(entry, object.getType(), delta.applyTo(object.getCachedBytes()));
        }
        return object;
    }

    /** A file that is not made until it is read. Null if the chain has an unknown base. */
    @Nullable
    ObjectLoader onDisk(long offset) throws IOException {
        Deque<Entry> chain = chain(offset, unused -> false);
        return chain == null ? null : new LargeFile(chain, size(offset));
    }

    /** The entries that make an object, from the nearest that is whole or at hand. Null if a base is unknown. */
    private @Nullable Deque<Entry> chain(long offset, LongPredicate atHand) throws IOException {
        Deque<Entry> chain = new ArrayDeque<>();
        for (long at = offset; at != UNKNOWN; ) {
            Entry entry = file.entryAt(at);
            chain.push(entry);
            if (!entry.isDelta() || atHand.test(at)) {
                return chain;
            }
            at = entry.baseId() == null ? entry.baseOffset() : offsets.applyAsLong(entry.baseId());
        }
        return null;
    }

    private ObjectLoader remember(Entry entry, int type, byte[] bytes) {
        cached += bytes.length + CACHE_OVERHEAD;
        for (Iterator<ObjectLoader> oldest = cache.values().iterator(); cached > CACHE_BYTES && oldest.hasNext(); ) {
            cached -= oldest.next().getSize() + CACHE_OVERHEAD;
            oldest.remove();
        }
        ObjectLoader object = new ObjectLoader.SmallObject(type, bytes);
        cache.put(entry.offset(), object);
        return object;
    }

    private final class LargeFile extends ObjectLoader {
        private final Deque<Entry> chain;
        private final long size;

        LargeFile(Deque<Entry> chain, long size) {
            this.chain = chain;
            this.size = size;
        }

        @Override
        public int getType() {
            return Constants.OBJ_BLOB;
        }

        @Override
        public long getSize() {
            return size;
        }

        @Override
        public byte[] getCachedBytes() {
            throw new LargeObjectException();
        }

        @Override
        public ObjectStream openStream() throws IOException {
            return new ObjectStream.Filter(getType(), size, chain.size() == 1 ? file.open(chain.getFirst()) : expand());
        }

        private InputStream expand() throws IOException {
            Path base = scratch.resolve("base");
            Path result = scratch.resolve("result");
            for (Entry entry : chain) {
                if (entry.isDelta()) {
                    new Delta(file, entry).applyTo(base, result);
                    Files.move(result, base, StandardCopyOption.REPLACE_EXISTING);
                } else {
                    Files.copy(file.open(entry), base, StandardCopyOption.REPLACE_EXISTING);
                }
            }
            return Files.newInputStream(base, StandardOpenOption.DELETE_ON_CLOSE);
        }
    }
}

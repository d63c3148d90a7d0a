package dev.waybill.gitstate.internal.pack;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** Packs in Git's format, one after another in a file. One entry is read at a time, by one thread. */
final class PackFile implements Closeable {
    static final int HEADER_LENGTH = 12;

    private static final int CHECKSUM_LENGTH = 20;
    private static final int WINDOW = 8 * 1024;

    /**
     * An object, or a delta whose base is at {@code baseOffset} unless it has a {@code baseId}.
     *
     * @param size of the entry's own data, once inflated
     * @param data where that data starts
     */
    record Entry(
            long offset,
            int type,
            long size,
            long data,
            long baseOffset,
            @Nullable ObjectId baseId) {
        boolean isDelta() {
            return type == Constants.OBJ_OFS_DELTA || type == Constants.OBJ_REF_DELTA;
        }
    }

    // Not a channel, which an interrupt would close.
    private final RandomAccessFile file;
    private final Cursor cursor = new Cursor();
    private final Inflater inflater = new Inflater();
    private long length;

    PackFile(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    long length() {
        return length;
    }

    /** Adds a pack, less its checksum, and returns its number of entries. One that fails leaves the length as it was. */
    int append(InputStream in) throws IOException {
        MessageDigest digest = Constants.newMessageDigest();
        byte[] buffer = new byte[64 * 1024];
        int held = 0;
        cursor.end = 0;
        file.setLength(length);
        file.seek(length);
        for (int count; (count = in.read(buffer, held, buffer.length - held)) >= 0; ) {
            int body = Math.max(0, held + count - CHECKSUM_LENGTH);
            digest.update(buffer, 0, body);
            file.write(buffer, 0, body);
            held += count - body;
            System.arraycopy(buffer, body, buffer, 0, held);
        }
        if (!Arrays.equals(digest.digest(), Arrays.copyOf(buffer, held))) {
            throw new EOFException("The pack was cut short or damaged");
        }
        cursor.position = length;
        ByteBuffer header = ByteBuffer.wrap(cursor.readNBytes(HEADER_LENGTH));
        if (header.limit() < HEADER_LENGTH
                || !header.slice(0, 4).equals(ByteBuffer.wrap(Constants.PACK_SIGNATURE))
                || (header.getInt(4) != 2 && header.getInt(4) != 3)) {
            throw new IOException("The reply is not a pack of a known version");
        }
        length = file.length();
        return header.getInt(8);
    }

    Entry entryAt(long offset) throws IOException {
        cursor.position = offset;
        int first = next(cursor);
        int type = (first >> 4) & 7;
        long size = (first & 15) | ((first & 128) == 0 ? 0 : number(cursor) << 4);
        long baseOffset = -1;
        ObjectId baseId = null;
        if (type == Constants.OBJ_OFS_DELTA) {
            baseOffset = offset - distance();
        } else if (type == Constants.OBJ_REF_DELTA) {
            baseId = ObjectId.fromRaw(cursor.readNBytes(Constants.OBJECT_ID_LENGTH));
        }
        if (size < 0 || baseOffset >= offset) {
            throw damaged();
        }
        return new Entry(offset, type, size, cursor.position, baseOffset, baseId);
    }

    /** The entry's data, until the next call on this file. */
    InputStream open(Entry entry) {
        cursor.position = entry.data();
        inflater.reset();
        return new InflaterInputStream(cursor, inflater, (int) Math.min(entry.size() + 32, WINDOW));
    }

    /** Where the next entry starts, once this one has been read to its end. */
    long after(Entry entry) throws IOException {
        if (!inflater.finished() || inflater.getBytesWritten() != entry.size()) {
            throw damaged();
        }
        return entry.data() + inflater.getBytesRead();
    }

    /** Seven bits to a byte, lowest first. */
    static long number(InputStream in) throws IOException {
        long number = 0;
        for (int shift = 0, part = 128; (part & 128) != 0; shift += 7) {
            part = next(in);
            number |= (part & 127L) << shift;
        }
        return number;
    }

    /** Seven bits to a byte, highest first, and each length starts where the shorter ones end. */
    private long distance() throws IOException {
        long distance = -1;
        for (int part = 128; (part & 128) != 0; ) {
            part = next(cursor);
            distance = ((distance + 1) << 7) | (part & 127);
        }
        return distance;
    }

    static int next(InputStream in) throws IOException {
        int value = in.read();
        if (value < 0) {
            throw damaged();
        }
        return value;
    }

    static IOException damaged() {
        return new IOException("The pack is damaged");
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        file.close();
    }

    /** Reads from any position, and goes to the disk only on leaving the part last read. */
    private final class Cursor extends InputStream {
        private final byte[] window = new byte[WINDOW];
        private long start;
        long end;
        long position;

        @Override
        public int read() throws IOException {
            return fill() ? window[(int) (position++ - start)] & 0xff : -1;
        }

        @Override
        public int read(byte[] bytes, int offset, int wanted) throws IOException {
            if (!fill()) {
                return -1;
            }
            int count = (int) Math.min(wanted, end - position);
            System.arraycopy(window, (int) (position - start), bytes, offset, count);
            position += count;
            return count;
        }

        private boolean fill() throws IOException {
            if (position < start || position >= end) {
                file.seek(position);
                start = position;
                end = start + Math.max(0, file.read(window));
            }
            return position < end;
        }
    }
}

package dev.waybill.gitstate.internal.pack;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Git's instructions for making one object from another: copy a range of the base, or insert these bytes. Used once. */
final class Delta {
    private static final int LONGEST_INSERT = 127;
    private static final int COPY_OF_NO_STATED_LENGTH = 1 << 16;

    private interface Copy {
        void range(long from, int length) throws IOException;
    }

    private interface Insert {
        void first(int length, byte[] bytes) throws IOException;
    }

    private final InputStream in;
    private final long baseSize;
    private final long resultSize;

    Delta(PackFile file, PackFile.Entry entry) throws IOException {
        in = new BufferedInputStream(file.open(entry), (int) Math.min(entry.size() + 1, 8192));
        baseSize = PackFile.number(in);
        resultSize = PackFile.number(in);
    }

    long resultSize() {
        return resultSize;
    }

    byte[] applyTo(byte[] base) throws IOException {
        ByteBuffer result = ByteBuffer.allocate(Math.toIntExact(resultSize));
        apply(
                base.length,
                (from, length) -> result.put(base, (int) from, length),
                (length, bytes) -> result.put(bytes, 0, length));
        return result.array();
    }

    /** For objects of any size. */
    void applyTo(Path baseFile, Path resultFile) throws IOException {
        try (RandomAccessFile base = new RandomAccessFile(baseFile.toFile(), "r");
                OutputStream result = new BufferedOutputStream(Files.newOutputStream(resultFile))) {
            Copy copy = (from, length) -> {
                byte[] range = new byte[length];
                base.seek(from);
                base.readFully(range);
                result.write(range);
            };
            apply(base.length(), copy, (length, bytes) -> result.write(bytes, 0, length));
        }
    }

    private void apply(long baseLength, Copy copy, Insert insert) throws IOException {
        byte[] inserted = new byte[LONGEST_INSERT];
        long left = resultSize;
        for (int command; (command = in.read()) >= 0; ) {
            if (command > LONGEST_INSERT) {
                long from = operand(command, 4);
                int stated = (int) operand(command >> 4, 3);
                int length = stated == 0 ? COPY_OF_NO_STATED_LENGTH : stated;
                left -= length;
                require(left >= 0 && from + length <= baseLength);
                copy.range(from, length);
            } else {
                left -= command;
                require(command > 0 && left >= 0 && in.readNBytes(inserted, 0, command) == command);
                insert.first(command, inserted);
            }
        }
        require(left == 0 && baseLength == baseSize);
    }

    /** Each low bit of {@code present} tells whether that byte of the number follows, or is zero. */
    private long operand(int present, int bytes) throws IOException {
        long number = 0;
        for (int i = 0; i < bytes; i++) {
            if ((present & (1 << i)) != 0) {
                number |= (long) PackFile.next(in) << (8 * i);
            }
        }
        return number;
    }

    private static void require(boolean sound) throws IOException {
        if (!sound) {
            throw PackFile.damaged();
        }
    }
}

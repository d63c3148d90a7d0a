package dev.waybill.testkit.internal.tfe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Gzipped tar as Go, GNU tar and commons-compress write it: ustar headers, with PAX or GNU records for long names. */
final class Tar {
    private static final int BLOCK = 512;
    private static final int MAX_BYTES = 256 << 20;
    private static final int NAME_LENGTH = 100;
    private static final int MODE = 100;
    private static final int SIZE = 124;
    private static final int TIME = 136;
    private static final int CHECKSUM = 148;
    private static final int TYPE = 156;
    private static final int LINK = 157;
    private static final int MAGIC = 257;
    private static final int PREFIX = 345;
    private static final Pattern PAX_RECORD = Pattern.compile("(\\d{1,9}) ([^=]+)=");

    private Tar() {}

    enum Kind {
        FILE,
        EXECUTABLE,
        DIRECTORY,
        LINK
    }

    /** As in Git, the content of a link is its target. */
    static final class Entry {
        private final String path;
        private final Kind kind;
        private final byte[] content;

        Entry(String path, Kind kind, byte[] content) {
            this.path = SlashPaths.clean(path);
            this.kind = kind;
            this.content = content;
        }

        String path() {
            return path;
        }

        Kind kind() {
            return kind;
        }

        byte[] content() {
            return content;
        }

        boolean isFile() {
            return kind == Kind.FILE || kind == Kind.EXECUTABLE;
        }

        String linkTarget() {
            return new String(content, UTF_8);
        }
    }

    static List<Entry> read(byte[] gzipped) throws IOException {
        List<Entry> entries = new ArrayList<>();
        Map<String, String> extended = new HashMap<>();
        long total = 0;
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(gzipped))) {
            for (byte[] header = in.readNBytes(BLOCK);
                    !Arrays.equals(header, new byte[header.length]);
                    header = in.readNBytes(BLOCK)) {
                if (header.length < BLOCK || octal(header, CHECKSUM, 8) != checksum(header)) {
                    throw new IOException("It is not a tar archive");
                }
                long size = octal(header, SIZE, 12);
                total += BLOCK + size;
                if (total > MAX_BYTES) {
                    throw new IOException("It unpacks to more than 256 MiB");
                }
                byte[] content = in.readNBytes((int) size);
                if (content.length < size) {
                    throw new IOException("It is cut short");
                }
                in.skipNBytes(padding(content.length));
                switch (header[TYPE]) {
                    case 'x' -> readPax(content, extended);
                    case 'L' -> extended.put("path", text(content, 0, content.length));
                    case 'K' -> extended.put("linkpath", text(content, 0, content.length));
                    default -> {
                        entry(header, content, extended).ifPresent(entries::add);
                        extended.clear();
                    }
                }
            }
        }
        return entries;
    }

    static byte[] write(List<Entry> entries) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            for (Entry entry : entries) {
                byte[] name = entry.path().getBytes(UTF_8);
                byte[] target = entry.kind() == Kind.LINK ? entry.content() : new byte[0];
                writeLong(out, 'L', name);
                writeLong(out, 'K', target);
                char type = entry.isFile() ? '0' : entry.kind() == Kind.LINK ? '2' : '5';
                writeRecord(
                        out,
                        type,
                        name,
                        target,
                        entry.kind() == Kind.FILE ? 0644 : 0755,
                        entry.isFile() ? entry.content() : new byte[0]);
            }
            out.write(new byte[2 * BLOCK]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static Optional<Entry> entry(byte[] header, byte[] content, Map<String, String> extended)
            throws IOException {
        String prefix = text(header, MAGIC, 6).equals("ustar") ? text(header, PREFIX, 155) : "";
        String path =
                extended.getOrDefault("path", (prefix.isEmpty() ? "" : prefix + "/") + text(header, 0, NAME_LENGTH));
        return switch (header[TYPE]) {
            case '0', 0 ->
                Optional.of(
                        new Entry(path, (octal(header, MODE, 8) & 0100) == 0 ? Kind.FILE : Kind.EXECUTABLE, content));
            case '2' ->
                Optional.of(new Entry(
                        path,
                        Kind.LINK,
                        extended.getOrDefault("linkpath", text(header, LINK, NAME_LENGTH))
                                .getBytes(UTF_8)));
            case '5' -> Optional.of(new Entry(path, Kind.DIRECTORY, content));
            case 'g' -> Optional.empty();
            default -> throw new IOException(Text.quote(path) + " is not a file, directory or symbolic link");
        };
    }

    private static void readPax(byte[] records, Map<String, String> extended) throws IOException {
        // Lengths count bytes, so the search is over one character a byte.
        Matcher start = PAX_RECORD.matcher(new String(records, ISO_8859_1));
        for (int at = 0; at < records.length; ) {
            int end = start.region(at, records.length).lookingAt() ? at + Integer.parseInt(start.group(1)) : -1;
            if (end < 0 || end <= start.end() || end > records.length) {
                throw new IOException("It has a malformed extended header");
            }
            extended.put(start.group(2), new String(records, start.end(), end - start.end() - 1, UTF_8));
            at = end;
        }
    }

    private static void writeLong(OutputStream out, char type, byte[] text) throws IOException {
        if (text.length >= NAME_LENGTH) {
            writeRecord(
                    out, type, "././@LongLink".getBytes(UTF_8), new byte[0], 0, Arrays.copyOf(text, text.length + 1));
        }
    }

    private static void writeRecord(OutputStream out, char type, byte[] name, byte[] target, int mode, byte[] content)
            throws IOException {
        byte[] header = new byte[BLOCK];
        System.arraycopy(name, 0, header, 0, Math.min(name.length, NAME_LENGTH));
        System.arraycopy(target, 0, header, LINK, Math.min(target.length, NAME_LENGTH));
        put(header, MODE, "%07o".formatted(mode));
        put(header, SIZE, "%011o".formatted(content.length));
        put(header, TIME, "0".repeat(11));
        put(header, MAGIC, "ustar  ");
        header[TYPE] = (byte) type;
        put(header, CHECKSUM, "%07o".formatted(checksum(header)));
        out.write(header);
        out.write(content);
        out.write(new byte[padding(content.length)]);
    }

    private static void put(byte[] header, int offset, String text) {
        System.arraycopy(text.getBytes(UTF_8), 0, header, offset, text.length());
    }

    private static int padding(int length) {
        return Math.floorMod(-length, BLOCK);
    }

    private static int checksum(byte[] header) {
        return IntStream.range(0, BLOCK)
                .map(i -> i >= CHECKSUM && i < TYPE ? ' ' : header[i] & 0xff)
                .sum();
    }

    private static long octal(byte[] header, int offset, int length) throws IOException {
        String digits = text(header, offset, length).strip();
        if (!digits.matches("[0-7]+")) {
            throw new IOException("It is not a tar archive");
        }
        return Long.parseLong(digits, 8);
    }

    private static String text(byte[] bytes, int offset, int length) {
        int end = offset;
        while (end < offset + length && bytes[end] != 0) {
            end++;
        }
        return new String(bytes, offset, end - offset, UTF_8);
    }
}

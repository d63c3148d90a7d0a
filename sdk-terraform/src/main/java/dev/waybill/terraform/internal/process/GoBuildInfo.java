package dev.waybill.terraform.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what Go's linker notes in an executable, as {@code go version -m} does, without running it. */
final class GoBuildInfo {
    /** An ELF file of 64 bits, little-endian. */
    private static final String ELF = "\177ELF\2\1";

    private static final int HEADER_BYTES = 64;
    private static final int SECTION_TABLE_AT = 0x28;
    private static final int SECTION_COUNT_AT = 0x3c;
    private static final int SECTION_ENTRY_BYTES = 64;
    private static final int SECTION_OFFSET_AT = 0x18;

    /** The notes have a section of their own, which starts with this mark and Go's version. */
    private static final Pattern NOTES = Pattern.compile("(?s)\\xff Go buildinf:.*?path\t([^\n]+)\nmod\t");

    private static final int NOTES_BYTES = 256;

    private GoBuildInfo() {}

    /** The import path of the program's main package; empty for any other kind of file, and for one that cannot be read. */
    static Optional<String> mainPackageOf(Path program) {
        try (RandomAccessFile file = new RandomAccessFile(program.toFile(), "r")) {
            ByteBuffer header = read(file, 0, HEADER_BYTES);
            if (!textOf(header).startsWith(ELF)) {
                return Optional.empty();
            }
            int sections = Short.toUnsignedInt(header.getShort(SECTION_COUNT_AT));
            ByteBuffer table = read(file, header.getLong(SECTION_TABLE_AT), sections * SECTION_ENTRY_BYTES);
            for (int section = 0; section < sections; section++) {
                long offset = table.getLong(section * SECTION_ENTRY_BYTES + SECTION_OFFSET_AT);
                Matcher notes = NOTES.matcher(textOf(read(file, offset, NOTES_BYTES)));
                if (notes.lookingAt()) {
                    return Optional.of(notes.group(1));
                }
            }
            return Optional.empty();
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** Zeros stand for whatever lies beyond the file's end. */
    private static ByteBuffer read(RandomAccessFile file, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(offset);
        file.read(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static String textOf(ByteBuffer bytes) {
        return ISO_8859_1.decode(bytes.duplicate()).toString();
    }
}

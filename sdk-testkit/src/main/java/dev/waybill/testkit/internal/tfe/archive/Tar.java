package dev.waybill.testkit.internal.tfe.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Reads and writes the entries of a gzipped tar. */
public final class Tar {
    private static final int MAX_BYTES = 256 << 20;

    private Tar() {}

    public enum Kind {
        FILE,
        EXECUTABLE,
        DIRECTORY,
        LINK
    }

    /** As in Git, the content of a link is its target. */
    public static final class Entry {
        private final String path;
        private final Kind kind;
        private final byte[] content;

        public Entry(String path, Kind kind, byte[] content) {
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
        byte[] tar;
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(gzipped))) {
            tar = in.readNBytes(MAX_BYTES + 1);
        }
        if (tar.length > MAX_BYTES) {
            throw new IOException("It unpacks to more than 256 MiB");
        }
        // The library takes half a header for the end of the archive.
        if (tar.length % TarConstants.DEFAULT_RCDSIZE != 0) {
            throw new IOException("It is not a tar archive, or is cut short");
        }
        List<Entry> entries = new ArrayList<>();
        try (TarArchiveInputStream in = new TarArchiveInputStream(new ByteArrayInputStream(tar), UTF_8.name())) {
            for (TarArchiveEntry header = in.getNextEntry(); header != null; header = in.getNextEntry()) {
                Kind kind = kindOf(header);
                entries.add(new Entry(
                        header.getName(),
                        kind,
                        kind == Kind.LINK ? header.getLinkName().getBytes(UTF_8) : in.readAllBytes()));
            }
        }
        return entries;
    }

    static byte[] write(List<Entry> entries) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(new GZIPOutputStream(bytes), UTF_8.name())) {
            out.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            for (Entry entry : entries) {
                byte[] content = entry.isFile() ? entry.content() : new byte[0];
                byte type = entry.isFile()
                        ? TarConstants.LF_NORMAL
                        : entry.kind() == Kind.LINK ? TarConstants.LF_SYMLINK : TarConstants.LF_DIR;
                TarArchiveEntry header = new TarArchiveEntry(entry.path(), type, true);
                header.setLinkName(entry.kind() == Kind.LINK ? entry.linkTarget() : "");
                header.setMode(entry.kind() == Kind.FILE ? 0644 : 0755);
                header.setModTime(0);
                header.setSize(content.length);
                out.putArchiveEntry(header);
                out.write(content);
                out.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static Kind kindOf(TarArchiveEntry header) throws IOException {
        if (!header.isCheckSumOK()) {
            throw new IOException("It is not a tar archive");
        }
        return switch (header.isSparse() ? TarConstants.LF_GNUTYPE_SPARSE : header.getLinkFlag()) {
            case TarConstants.LF_NORMAL, TarConstants.LF_OLDNORM ->
                (header.getMode() & 0100) == 0 ? Kind.FILE : Kind.EXECUTABLE;
            case TarConstants.LF_SYMLINK -> Kind.LINK;
            case TarConstants.LF_DIR -> Kind.DIRECTORY;
            default ->
                throw new IOException(Text.quote(header.getName()) + " is not a file, directory or symbolic link");
        };
    }
}

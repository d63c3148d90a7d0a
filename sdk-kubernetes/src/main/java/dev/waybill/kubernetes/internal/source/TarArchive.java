package dev.waybill.kubernetes.internal.source;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Unpacks a tar.gz of plain files and directories. It makes no links, so nothing can be written through one. */
final class TarArchive {
    private static final int OWNER_MAY_EXECUTE = 0b001_000_000;

    /** What an entry's headers may take, long names included. They are read into memory. */
    private static final int HEADER_BYTES = 1 << 20;

    private final String origin;
    private final SourceLimits limits;

    TarArchive(String origin, SourceLimits limits) {
        this.origin = origin;
        this.limits = limits;
    }

    void extract(Path archive, Path directory) {
        try (InputStream file = Files.newInputStream(archive);
                Allowance inflated = new Allowance(new GZIPInputStream(file));
                TarArchiveInputStream tar = new TarArchiveInputStream(inflated, "UTF-8")) {
            long files = 0;
            long bytes = 0;
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                bytes += entry.getSize();
                limits.checkFiles(origin, ++files);
                limits.checkBytes(origin, bytes);
                inflated.remaining = entry.getSize() + HEADER_BYTES;
                write(entry, tar, directory);
            }
        } catch (IOException e) {
            throw new InvalidInputException(origin + " cannot be unpacked: " + Text.oneLine(e.toString()), e);
        }
    }

    private void write(TarArchiveEntry entry, InputStream content, Path directory) throws IOException {
        boolean special = entry.isSymbolicLink()
                || entry.isLink()
                || entry.isSparse()
                || entry.isFIFO()
                || entry.isBlockDevice()
                || entry.isCharacterDevice();
        if (special) {
            throw new InvalidInputException(origin + " holds " + Text.quote(entry.getName())
                    + ", which is not a plain file or a directory. Replace it by a copy.");
        }
        List<String> segments = List.of(entry.getName().split("/", -1));
        if (entry.isDirectory() || segments.contains(".git") || segments.contains(".terraform")) {
            return;
        }
        Path file = Disk.resolveInside(directory, SlashPaths.requireSafeFile(entry.getName()));
        Files.createDirectories(file.getParent());
        Files.copy(content, file);
        if ((entry.getMode() & OWNER_MAY_EXECUTE) != 0) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    /** Stops headers from inflating without bound, which the entries' own sizes would not show. */
    private static final class Allowance extends FilterInputStream {
        long remaining = HEADER_BYTES;

        Allowance(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            remaining -= Math.max(count, 0);
            if (remaining < 0) {
                throw new IOException("an entry has more than " + HEADER_BYTES + " bytes of headers");
            }
            return count;
        }
    }
}

package dev.waybill.kubernetes.internal.source;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Links;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Unpacks one tar.gz. Links are made last, so nothing can be written through one. */
final class TarArchive {
    private static final int OWNER_MAY_EXECUTE = 0b001_000_000;

    /** What an entry's headers may take, long names included. They are read into memory. */
    private static final int HEADER_BYTES = 1 << 20;

    private final String origin;
    private final SourceLimits limits;
    private final Map<Path, String> links = new LinkedHashMap<>();

    TarArchive(String origin, SourceLimits limits) {
        this.origin = origin;
        this.limits = limits;
    }

    void extract(Path archive, Source.Target target) {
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
                write(entry, tar, target);
            }
            for (Path link : Links.createInside(target.directory(), links)) {
                leaveOut(target.directory().relativize(link).toString(), target);
            }
        } catch (IOException e) {
            throw new InvalidInputException(origin + " cannot be unpacked: " + Text.oneLine(e.toString()), e);
        }
    }

    private void write(TarArchiveEntry entry, InputStream content, Source.Target target) throws IOException {
        List<String> segments = List.of(entry.getName().split("/", -1));
        if (entry.isDirectory() || segments.contains(".git") || segments.contains(".terraform")) {
            return;
        }
        String path = SlashPaths.clean(entry.getName());
        if (entry.isLink()
                || entry.isSparse()
                || entry.isFIFO()
                || entry.isBlockDevice()
                || entry.isCharacterDevice()) {
            leaveOut(path, target);
            return;
        }
        Path file;
        try {
            file = Disk.resolveInside(target.directory(), entry.getName());
        } catch (InvalidInputException unfit) {
            target.leaveOut(path, String.valueOf(unfit.getMessage()));
            return;
        }
        Files.createDirectories(file.getParent());
        if (entry.isSymbolicLink()) {
            links.put(file, entry.getLinkName());
            return;
        }
        Files.copy(content, file);

        if ((entry.getMode() & OWNER_MAY_EXECUTE) != 0) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    private void leaveOut(String path, Source.Target target) {
        target.leaveOut(
                path,
                origin + " holds " + Text.quote(path)
                        + ", which is not a plain file, a directory or a link to one inside it. Replace it by a copy.");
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

package dev.waybill.tfe.internal.archive;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** A gzipped tar being written, with nothing in its headers that differs from one machine or day to the next. */
public final class Tarball implements AutoCloseable {
    private static final int PLAIN = 0644;
    private static final int EXECUTABLE = 0755;

    private final Path file;
    private final TarArchiveOutputStream tar;
    private boolean hasFiles;

    public Tarball(Path file) throws IOException {
        this.file = file;
        this.tar = new TarArchiveOutputStream(
                new GZIPOutputStream(new BufferedOutputStream(Files.newOutputStream(file))), "UTF-8");
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
        tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
        tar.setAddPaxHeadersForNonAsciiNames(true);
    }

    public void addFile(String name, byte[] content) throws IOException {
        begin(new TarArchiveEntry(name), PLAIN, content.length);
        tar.write(content);
        tar.closeArchiveEntry();
        hasFiles = true;
    }

    void addFile(String name, Path source) throws IOException {
        // The archive may be written inside the directory that it packs.
        if (Files.isSameFile(source, file)) {
            return;
        }
        begin(new TarArchiveEntry(name), mode(source, PLAIN), Files.size(source));
        Files.copy(source, tar);
        tar.closeArchiveEntry();
        hasFiles = true;
    }

    void addDirectory(String name, Path source) throws IOException {
        begin(new TarArchiveEntry(name + "/"), mode(source, EXECUTABLE), 0);
        tar.closeArchiveEntry();
    }

    void addLink(String name, String target) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
        entry.setLinkName(target);
        begin(entry, EXECUTABLE, 0);
        tar.closeArchiveEntry();
    }

    public boolean hasFiles() {
        return hasFiles;
    }

    @Override
    public void close() throws IOException {
        tar.close();
    }

    private void begin(TarArchiveEntry entry, int mode, long size) throws IOException {
        if ((entry.getName() + entry.getLinkName()).indexOf('\uFFFD') >= 0) {
            throw new InvalidInputException("The file name " + Text.quote(entry.getName())
                    + " cannot be decoded. Rename it, or run Java in a UTF-8 locale such as LC_ALL=C.UTF-8.");
        }
        entry.setMode(mode);
        entry.setSize(size);
        entry.setModTime(FileTime.fromMillis(0));
        tar.putArchiveEntry(entry);
    }

    private static int mode(Path source, int withoutPosix) throws IOException {
        return source.getFileSystem().supportedFileAttributeViews().contains("unix")
                ? (Integer) Files.getAttribute(source, "unix:mode") & 0777
                : withoutPosix;
    }
}

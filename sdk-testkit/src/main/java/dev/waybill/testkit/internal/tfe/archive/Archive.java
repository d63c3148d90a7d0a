package dev.waybill.testkit.internal.tfe.archive;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.FileSet;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Pattern;

/** A configuration: the gzipped tar that is downloaded, and its entries. Immutable. */
public final class Archive {
    private final byte[] bytes;
    private final List<Tar.Entry> entries;

    private Archive(byte[] bytes, List<Tar.Entry> entries) {
        this.bytes = bytes;
        this.entries = entries;
    }

    public static Archive of(FileSet files) {
        return of(files.paths().stream()
                .map(path -> new Tar.Entry(path, Tar.Kind.FILE, files.bytes(path)))
                .toList());
    }

    public static Archive of(List<Tar.Entry> entries) {
        return new Archive(Tar.write(entries), entries);
    }

    /** Reads an upload, refusing one that could not be unpacked inside its own folder. */
    public static Archive read(byte[] bytes) throws IOException {
        Archive archive = new Archive(bytes, Tar.read(bytes));
        archive.checkContained();
        return archive;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** A directory from the configuration's root, as a prefix of paths: empty for the root, else ending in a slash. */
    public static String prefix(String directory) {
        String clean = SlashPaths.clean("/" + directory).substring(1);
        return clean.isEmpty() ? "" : clean + "/";
    }

    /** The regular files under a {@link #prefix}. */
    public FileSet files(String prefix) {
        FileSet.Builder files = FileSet.builder();
        entries.stream()
                .filter(entry -> entry.isFile() && entry.path().startsWith(prefix))
                .filter(entry -> !("/" + entry.path() + "/").contains("/.git/"))
                .forEach(entry -> files.add(entry.path().substring(prefix.length()), entry.content()));
        return files.build();
    }

    public boolean hasRootModuleAt(String prefix) {
        return entries.stream()
                .anyMatch(entry -> entry.path().matches(Pattern.quote(prefix) + "[^/]*\\.(tf|tofu)(\\.json)?"));
    }

    public void extractTo(Path directory) throws IOException {
        checkContained();
        Files.createDirectories(directory);
        for (Tar.Entry entry : entries) {
            Path target = directory.resolve(entry.path());
            Files.createDirectories(entry.kind() == Tar.Kind.DIRECTORY ? target : requireNonNull(target.getParent()));
            if (entry.kind() == Tar.Kind.LINK) {
                Files.createSymbolicLink(target, Path.of(entry.linkTarget()));
            } else if (entry.isFile()) {
                Files.write(target, entry.content(), StandardOpenOption.CREATE_NEW);
                if (entry.kind() == Tar.Kind.EXECUTABLE && !target.toFile().setExecutable(true)) {
                    throw new IOException("Cannot make " + entry.path() + " executable");
                }
            }
        }
    }

    private void checkContained() throws IOException {
        List<String> links = entries.stream()
                .filter(entry -> entry.kind() == Tar.Kind.LINK)
                .map(link -> link.path() + "/")
                .toList();
        for (Tar.Entry entry : entries) {
            if (leavesRoot(entry.path()) || links.stream().anyMatch(entry.path()::startsWith)) {
                throw new IOException(Text.quote(entry.path()) + " is outside the configuration, or behind a link");
            }
            if (entry.kind() == Tar.Kind.LINK
                    && (entry.linkTarget().startsWith("/") || leavesRoot(entry.path() + "/../" + entry.linkTarget()))) {
                throw new IOException("The link " + Text.quote(entry.path()) + " points outside the configuration");
            }
        }
    }

    private static boolean leavesRoot(String path) {
        return path.startsWith("/") || path.contains("\\") || (SlashPaths.clean(path) + "/").startsWith("../");
    }
}

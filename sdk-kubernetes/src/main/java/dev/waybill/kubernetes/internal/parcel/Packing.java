package dev.waybill.kubernetes.internal.parcel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Compresses what goes into a {@link Parcel}, and stops as soon as it would not fit. {@code what} names it in failures. */
public final class Packing {
    /** A Job's module can write what the controller reads, which must not be able to exhaust its memory. */
    private static final int LARGEST_DOCUMENT = 64 << 20;

    private static final int EXECUTABLE = 0b111_101_101;
    private static final int OWNER_MAY_EXECUTE = 0b001_000_000;

    private Packing() {}

    public static byte[] pack(Value document, String what) {
        byte[] json = document.toJson().getBytes(UTF_8);
        requireSmall(json, what);
        return compress(what, Parcel.LIMIT, out -> out.write(json));
    }

    public static Value unpackDocument(byte[] packed, String what) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            byte[] json = in.readNBytes(LARGEST_DOCUMENT + 1);
            requireSmall(json, what);
            return Json.parse(json, what);
        } catch (IOException e) {
            throw new InvalidInputException(what + " cannot be unpacked: " + e, e);
        }
    }

    /** Has no limit, since only a person reads it, and nothing else may have what it holds. */
    public static byte[] packFile(Path file, String what) {
        return compress(what, Integer.MAX_VALUE, out -> Files.copy(file, out));
    }

    /** A tar.gz of directories, files and links, as they are. */
    public static byte[] packTree(Path root, String what) {
        return compress(what, Parcel.LIMIT, out -> {
            try (Stream<Path> walk = Files.walk(root);
                    TarArchiveOutputStream tar = new TarArchiveOutputStream(out, UTF_8.name())) {
                tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
                tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
                List<Path> paths = walk.skip(1).sorted().toList();
                for (Path path : paths) {
                    add(tar, path, root.relativize(path).toString());
                }
            }
        });
    }

    /** Only a Job unpacks a tree, into its own volume, so links may lead anywhere. They are made last. */
    public static void unpackTree(byte[] packed, Path root) {
        Map<Path, String> links = new LinkedHashMap<>();
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(packed)), UTF_8.name())) {
            Files.createDirectories(root);
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path path = root.resolve(entry.getName()).normalize();
                if (!path.startsWith(root)) {
                    throw new IOException("an entry leads out of it");
                }
                if (entry.isDirectory()) {
                    Files.createDirectories(path);
                } else if (entry.isSymbolicLink()) {
                    links.put(path, entry.getLinkName());
                } else {
                    Files.copy(tar, path);
                    if ((entry.getMode() & OWNER_MAY_EXECUTE) != 0) {
                        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
                    }
                }
            }
            for (Map.Entry<Path, String> link : links.entrySet()) {
                Files.createSymbolicLink(link.getKey(), Path.of(link.getValue()));
            }
        } catch (IOException e) {
            throw new WaybillException("The pod cannot unpack into " + root + ": " + e, e);
        }
    }

    private static void add(TarArchiveOutputStream tar, Path path, String name) throws IOException {
        if (Files.isSymbolicLink(path)) {
            TarArchiveEntry link = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
            link.setLinkName(Files.readSymbolicLink(path).toString());
            tar.putArchiveEntry(link);
        } else if (Files.isDirectory(path)) {
            tar.putArchiveEntry(new TarArchiveEntry(name + "/"));
        } else if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
            TarArchiveEntry file = new TarArchiveEntry(name);
            file.setSize(Files.size(path));
            if (Files.isExecutable(path)) {
                file.setMode(EXECUTABLE);
            }
            tar.putArchiveEntry(file);
            Files.copy(path, tar);
        } else {
            return;
        }
        tar.closeArchiveEntry();
    }

    private static void requireSmall(byte[] json, String what) {
        if (json.length > LARGEST_DOCUMENT) {
            throw tooLarge(what, LARGEST_DOCUMENT, "as JSON");
        }
    }

    private static InvalidInputException tooLarge(String what, int limit, String form) {
        return new InvalidInputException(
                "%s takes more than %d MiB %s, which is the most that a Job can be given or leave"
                                .formatted(what, limit >> 20, form)
                        + ". Leave files out of the source, or split the module.");
    }

    private interface Writer {
        void writeTo(OutputStream out) throws IOException;
    }

    private static byte[] compress(String what, int limit, Writer writer) {
        ByteArrayOutputStream bounded = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                if (length > limit - size()) {
                    throw tooLarge(what, limit, "compressed");
                }
                super.write(bytes, offset, length);
            }
        };
        try (OutputStream out = new GZIPOutputStream(bounded, 1 << 16)) {
            writer.writeTo(out);
        } catch (IOException e) {
            throw new WaybillException(what + " cannot be packed: " + e, e);
        }
        return bounded.toByteArray();
    }
}

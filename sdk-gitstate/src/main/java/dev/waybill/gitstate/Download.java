package dev.waybill.gitstate;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.internal.storage.file.Pack;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.jspecify.annotations.Nullable;

/** A temporary repository on disk that receives one fetch, and so holds at most one pack. */
final class Download implements AutoCloseable {
    private final Path directory;
    private final Repository repository;
    private final ObjectReader reader;
    private @Nullable Collection<Pack> packs;

    Download() {
        try {
            directory = Files.createTempDirectory("waybill-git-");
        } catch (IOException e) {
            throw new WaybillException(
                    "Cannot make a temporary directory for Git objects: " + e
                            + ". Point java.io.tmpdir at a writable one.",
                    e);
        }
        repository = BareRepositories.create(directory);
        reader = repository.newObjectReader();
    }

    Repository repository() {
        return repository;
    }

    /** Only after the fetch. It asks the pack's index, since JGit would search the disk again after every miss. */
    boolean has(ObjectId id) {
        if (packs == null) {
            packs = ((ObjectDirectory) repository.getObjectDatabase()).getPacks();
        }
        try {
            for (Pack pack : packs) {
                if (pack.hasObject(id)) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    GitObject get(ObjectId id) {
        try {
            return GitObject.read(reader, id);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long size(ObjectId id) {
        try {
            return reader.getObjectSize(id, ObjectReader.OBJ_ANY);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        reader.close();
        repository.close();
        Disk.deleteTree(directory);
    }
}

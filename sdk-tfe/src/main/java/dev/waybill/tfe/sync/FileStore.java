package dev.waybill.tfe.sync;

import dev.waybill.core.Json;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.LockFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Keeps a sync state in a file. */
record FileStore(Path file) implements GuardedStore {
    @Override
    public SyncState load() {
        try {
            return SyncState.from(Json.parse(Files.readAllBytes(file), file.toString()));
        } catch (NoSuchFileException neverSaved) {
            return SyncState.empty();
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        }
    }

    @Override
    public void save(SyncState state) {
        Disk.writePrivately(file, (state.toJson() + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /** The lock has a file of its own, because each save replaces the state's. */
    @Override
    public <T> Optional<T> alone(Supplier<T> work) {
        Path lock = file.toAbsolutePath().resolveSibling(file.getFileName() + ".lock");
        makeDurably(Objects.requireNonNull(lock.getParent()));
        try (LockFile held = LockFile.tryAcquire(lock).orElse(null)) {
            return held == null ? Optional.empty() : Optional.of(work.get());
        } catch (IOException e) {
            throw new WaybillException("Cannot lock " + lock + ": " + e + ". Check the directory's permissions.", e);
        }
    }

    private static void makeDurably(Path directory) {
        Path parent = directory.getParent();
        if (parent != null && !Files.isDirectory(directory)) {
            makeDurably(parent);
            Disk.createDirectories(directory);
            Disk.sync(parent);
        }
    }
}

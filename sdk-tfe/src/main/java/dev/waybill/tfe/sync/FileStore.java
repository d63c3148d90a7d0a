package dev.waybill.tfe.sync;

import dev.waybill.core.Json;
import dev.waybill.core.internal.Disk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Keeps a sync state in a file. */
record FileStore(Path file) implements SyncStore {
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
}

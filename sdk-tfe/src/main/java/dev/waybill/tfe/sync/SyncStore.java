package dev.waybill.tfe.sync;

import java.nio.file.Path;

/**
 * Where one object's {@link SyncState} is kept. A sync saves before each change to the server and once after the last,
 * whenever the state differs, so it survives a crash exactly as well as the store does.
 */
public interface SyncStore {
    /** The state last saved, or {@link SyncState#empty()} if there is none. */
    SyncState load();

    /** Replaces the state, wholly or not at all. Throwing stops the sync before its next change. */
    void save(SyncState state);

    /** A file that only its owner can read. It is made, with its directories, on the first save. A lock on
     * {@code NAME.lock} beside it keeps two processes from applying plans at once. */
    static SyncStore file(Path file) {
        return new FileStore(file);
    }

    /** Starts empty and lasts as long as the instance. Thread-safe. */
    static SyncStore inMemory() {
        return new MemoryStore();
    }
}

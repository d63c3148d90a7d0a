package dev.waybill.tfe.sync;

import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Where one object's {@link SyncState} is kept. A sync saves before each change to the server and once after the last,
 * whenever the state differs, so it survives a crash exactly as well as the store does.
 */
public interface SyncStore {
    /** The state last saved, or {@link SyncState#empty()} if there is none. */
    SyncState load();

    /** Replaces the state, wholly or not at all. Throwing stops the sync before its next change. */
    void save(SyncState state);

    /** A file that only its owner can read. It is made, with its directories, on the first save. */
    static SyncStore file(Path file) {
        return new FileStore(file);
    }

    /** Starts empty and lasts as long as the instance. Thread-safe. */
    static SyncStore inMemory() {
        AtomicReference<SyncState> held = new AtomicReference<>(SyncState.empty());
        return new SyncStore() {
            @Override
            public SyncState load() {
                return Objects.requireNonNull(held.get());
            }

            @Override
            public void save(SyncState state) {
                held.set(state);
            }
        };
    }
}

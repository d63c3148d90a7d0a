package dev.waybill.tfe.sync;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Keeps a sync state for as long as it lasts. */
final class MemoryStore implements GuardedStore {
    private final AtomicBoolean taken = new AtomicBoolean();
    private volatile SyncState held = SyncState.empty();

    @Override
    public SyncState load() {
        return held;
    }

    @Override
    public void save(SyncState state) {
        held = Objects.requireNonNull(state, "state");
    }

    @Override
    public <T> Optional<T> alone(Supplier<T> work) {
        if (taken.getAndSet(true)) {
            return Optional.empty();
        }
        try {
            return Optional.of(work.get());
        } finally {
            taken.set(false);
        }
    }
}

package dev.waybill.tfe.sync;

/** Stands for a process that dies after a number of saves: nothing that it learns from then on is kept. */
final class CrashingStore implements SyncStore {
    static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final SyncStore survivor;
    private int savesLeft;

    CrashingStore(SyncStore survivor, int saves) {
        this.survivor = survivor;
        this.savesLeft = saves;
    }

    @Override
    public SyncState load() {
        return survivor.load();
    }

    @Override
    public void save(SyncState state) {
        if (savesLeft-- <= 0) {
            throw new Crash();
        }
        survivor.save(state);
    }
}

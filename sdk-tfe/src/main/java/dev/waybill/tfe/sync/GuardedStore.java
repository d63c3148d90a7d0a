package dev.waybill.tfe.sync;

import java.util.Optional;
import java.util.function.Supplier;

/** A store that lets one plan be applied at a time. Two at once would each start the run or make the token. */
interface GuardedStore extends SyncStore {
    /** Returns empty, at once, if another has the store. */
    <T> Optional<T> alone(Supplier<T> work);
}

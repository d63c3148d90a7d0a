package dev.waybill.gitstate;

import java.util.Optional;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** One job's view of the store: a draft of the branch, the record within it, and at most one commit. */
final class Transaction {
    private final Batch batch;
    private final StoreSettings settings;
    private final StateFileIndex stateFiles;
    private final Sightings sightings;
    private final Draft draft;
    private final StoreRecord record;
    private boolean committed;

    Transaction(Batch batch, StoreSettings settings, StateFileIndex stateFiles, Sightings sightings) {
        this.batch = batch;
        this.settings = settings;
        this.stateFiles = stateFiles;
        this.sightings = sightings;
        this.draft = batch.draft();
        this.record = new StoreRecord(draft, settings.path());
    }

    Draft draft() {
        return draft;
    }

    StoreRecord record() {

        return record;
    }

    /** Who lists which file in a destination's state files, as the draft stands now. */
    StateFileIndex.Claims claims(Location location) {
        return stateFiles.claims(draft, location);
    }

    Sightings sightings() {
        return sightings;
    }

    /** The remote's tip, without the commits staged before this one. */
    @Nullable
    ObjectId tip() {
        return batch.baseId();
    }

    boolean hasCommitted() {
        return committed;
    }

    /** Settles everything about the commit but its tree. */
    CommitHeader header(DeliveryOptions options, MessageTemplate.Subject subject) {
        return new CommitHeader(
                batch.headId(),
                options.author().orElse(settings.author()),
                settings.author(),
                settings.clock().instant(),
                options.message().orElse(settings.message()).render(subject, options.trailers()));
    }

    /** Commits the draft, unless its edits come to nothing. */
    Optional<String> commit(CommitHeader header) {
        if (draft.changes().isEmpty()) {
            return Optional.empty();
        }
        committed = true;
        return Optional.of(batch.commit(draft, header).name());
    }
}

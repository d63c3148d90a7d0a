package dev.waybill.gitstate.internal.bucket;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.Backoff;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.internal.store.Backend;
import dev.waybill.gitstate.internal.store.Job;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Runs a store's waiting jobs against a bucket. Those that write are staged one on another and decided together, by one
 * write of the journal. If another writer's comes first they are staged again, so no decision rests on a stale reading.
 *
 * <p>Used by the store's thread alone.
 */
public final class BucketBackend implements Backend {
    private static final int LARGEST_BATCH = 32;
    private static final long FULL_BYTES = 4L << 20;

    /** A long reading of a busy store would never find the journal unchanged. */
    private static final int MOST_READINGS = 3;

    private static final Backoff AFTER_RACE =
            Backoff.doubling(Duration.ofMillis(10), Duration.ofMillis(400)).withJitter(0.9);
    private static final Backoff AFTER_FAULT =
            Backoff.doubling(Duration.ofMillis(250), Duration.ofSeconds(10)).withJitter(0.5);

    private final Bucket bucket;
    private final String storePrefix;
    private final JournalKeeper keeper;
    private final Sleeper sleeper;
    private final int maxAttempts;
    private boolean probed;
    private int failuresInARow;
    private int batchLimit = LARGEST_BATCH;

    /** The changes that the last idle journal knew to have landed. */
    private List<String> landed = List.of();

    public BucketBackend(Bucket bucket, String path, Clock clock, Sleeper sleeper, int maxAttempts) {
        this.bucket = bucket;
        this.storePrefix = path.isEmpty() ? "" : path + "/";
        this.keeper = new JournalKeeper(bucket, storePrefix, clock, sleeper);
        this.sleeper = sleeper;
        this.maxAttempts = maxAttempts;
    }

    @Override
    public void attempt(List<Job<?>> jobs) throws InterruptedException {
        List<Job<?>> reads = jobs.stream().filter(job -> !job.writes()).toList();
        List<Job<?>> writes =
                jobs.stream().filter(Job::writes).limit(batchLimit).toList();
        try {
            if (!reads.isEmpty()) {
                read(reads);
            }
        } catch (GitException failure) {
            failed(reads, failure);
        }
        try {
            if (!writes.isEmpty()) {
                write(writes);
            }
        } catch (GitException failure) {
            failed(writes, failure);
        }
    }

    private void failed(List<Job<?>> jobs, GitException failure) throws InterruptedException {
        jobs.forEach(job -> job.attemptFailed(failure, maxAttempts));
        if (!jobs.stream().allMatch(Job::isDone)) {
            failuresInARow = Math.min(failuresInARow + 1, 5);
            boolean race = failure.reason().equals(GitException.Reason.BRANCH_MOVED);
            sleeper.sleep((race ? AFTER_RACE : AFTER_FAULT).after(failuresInARow));
        }
    }

    /** A change under way is seen as if it were complete, so reading waits for nobody and writes nothing. */
    private void read(List<Job<?>> jobs) {
        for (int reading = 1; ; reading++) {
            JournalKeeper.Seen seen = keeper.read();
            try (Snapshot snapshot = new Snapshot(bucket)) {
                Overlay decided = new Overlay(snapshot);
                decided.apply(seen.journal().edits());
                jobs.forEach(job -> stage(job, new BucketTransaction(decided), snapshot));
            }
            if (reading == MOST_READINGS || keeper.isCurrent(seen)) {
                jobs.forEach(job -> job.finish(BucketTransaction.NO_HISTORY));
                return;
            }
        }
    }

    private void write(List<Job<?>> jobs) throws InterruptedException {
        JournalKeeper.Seen found = keeper.read();
        if (!probed && bucket.isConditional()) {
            ConditionProbe.require(bucket, storePrefix);
            probed = true;
        }
        JournalKeeper.Seen idle = keeper.settle(found);
        landed = idle.journal().recent();
        jobs.forEach(job -> job.finishIfLanded(BucketTransaction.NO_HISTORY));

        List<Job<?>> staged = new ArrayList<>();
        List<Edit> edits;
        try (Snapshot snapshot = new Snapshot(bucket)) {
            Overlay batch = new Overlay(snapshot);
            long weight = 0;
            for (Job<?> job : jobs) {
                job.failIfOver();
                if (!job.isDone() && weight < FULL_BYTES) {
                    BucketTransaction transaction = new BucketTransaction(batch);
                    stage(job, transaction, snapshot);
                    staged.add(job);
                    weight += transaction.weight();
                }
            }
            edits = batch.edits();
        }
        if (edits.isEmpty() ? keeper.isCurrent(idle) : commit(idle, staged, edits)) {
            staged.forEach(job -> job.finish(BucketTransaction.NO_HISTORY));
            failuresInARow = 0;
            batchLimit = Math.min(LARGEST_BATCH, batchLimit * 2);
        } else {
            throw API.gitException(
                    GitException.Reason.BRANCH_MOVED, "Other writers kept changing " + bucket + ". Try again.", null);
        }
    }

    /** The server may object to one job's edit alone, so a refused batch is halved until that job stands by itself. */
    private boolean commit(JournalKeeper.Seen idle, List<Job<?>> staged, List<Edit> edits) {
        String id = UUID.randomUUID().toString();
        staged.forEach(job -> job.sending(() -> landed.contains(id)));
        try {
            return keeper.commit(idle, id, edits);
        } catch (GitException failure) {
            if (failure.isRetryable() || staged.size() == 1) {
                throw failure;
            }
            batchLimit = staged.size() / 2;
            return false;
        }
    }

    /** A job takes whatever its step throws for its result, but a passing fault deserves another attempt. */
    private static void stage(Job<?> job, BucketTransaction transaction, Snapshot snapshot) {
        job.stage(() -> transaction);
        snapshot.rethrowPassingFault();
    }

    /** The objects below the store's path, less the record, with any change under way complete. Thread-safe. */
    public BucketSource source() {
        return new BucketSource(bucket, storePrefix, keeper);
    }

    @Override
    public void close() {
        // Nothing is held between attempts but what the keeper has yet to confirm, which a later one needs.
    }
}

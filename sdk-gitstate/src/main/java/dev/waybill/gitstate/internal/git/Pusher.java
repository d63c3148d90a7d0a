package dev.waybill.gitstate.internal.git;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.Sleeper;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.internal.store.Author;
import dev.waybill.gitstate.internal.store.Backend;
import dev.waybill.gitstate.internal.store.Job;
import dev.waybill.gitstate.internal.store.Transaction;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a store's waiting jobs against the remote, one attempt at a time.
 *
 * <p>An attempt opens a push, which tells the remote's tip; brings the mirror to that tip; stages each job on the one
 * before; and sends all their commits together. No result is given out until the server has accepted them. If it does
 * not, the commits are thrown away and every job is staged again on the new tip, so each decision, from scheduling to
 * ownership, is made on the very commit that it is applied to.
 *
 * <p>Used by the store's thread alone.
 */
public final class Pusher implements Backend {
    private static final Logger LOG = LoggerFactory.getLogger(Pusher.class);
    private static final int LARGEST_BATCH = 256;

    private final RemoteBranch remote;
    private final Mirror mirror;
    private final History history;
    private final Function<Batch, Transaction> transactions;
    private final Pacing pacing;
    private final int maxAttempts;
    private int batchLimit = LARGEST_BATCH;
    private boolean rivalSeen;

    public Pusher(RemoteBranch remote, Author committer, Clock clock, Sleeper sleeper, int maxAttempts) {
        this(remote, new Mirror(remote), committer, clock, sleeper, maxAttempts);
    }

    public Pusher(RemoteBranch remote, Mirror mirror, Author committer, Clock clock, Sleeper sleeper, int maxAttempts) {
        this.remote = remote;
        this.mirror = mirror;
        this.history = new History(remote, mirror, committer, false);
        this.pacing = new Pacing(sleeper);
        this.maxAttempts = maxAttempts;
        this.transactions = batch -> new GitTransaction(batch, committer, clock);
    }

    @Override
    public void attempt(List<Job<?>> jobs) throws InterruptedException {
        List<Job<?>> reads = jobs.stream().filter(job -> !job.writes()).toList();
        List<Job<?>> writes =
                jobs.stream().filter(Job::writes).limit(batchLimit).toList();
        if (!reads.isEmpty()) {
            guard(reads, () -> read(reads));
        }
        if (!writes.isEmpty()) {
            long start = System.nanoTime();
            if (guard(writes, () -> write(writes))) {
                pacing.afterPush(start, System.nanoTime(), rivalSeen);
                rivalSeen = false;
            }
        }
    }

    private boolean guard(List<Job<?>> jobs, Runnable attempt) throws InterruptedException {
        GitException failure;
        try {
            attempt.run();
            return true;
        } catch (GitException e) {
            failure = e;
        } catch (UncheckedIOException e) {
            mirror.close();
            failure = API.gitException(
                    GitException.Reason.UNAVAILABLE,
                    "Cannot read the local copy of " + remote + ": " + e.getCause() + ". Check java.io.tmpdir.",
                    e);
        }
        LOG.debug("An attempt on {} failed: {}", remote, failure.getMessage());
        for (Job<?> job : jobs) {
            job.attemptFailed(failure, maxAttempts);
        }
        if (!jobs.stream().allMatch(Job::isDone)) {
            pacing.afterFailure(failure);
        }
        return false;
    }

    private void read(List<Job<?>> jobs) {
        mirror.refresh();
        for (Job<?> job : jobs) {
            job.stage(() -> transactions.apply(new Batch(mirror)));
            job.finish(history);
        }
    }

    private void write(List<Job<?>> jobs) {
        mirror.load();
        Batch batch = new Batch(mirror);
        List<Job<?>> staged = new ArrayList<>();
        Optional<GitException> refusal = remote.push(batch, tip -> {
            catchUp(tip);
            jobs.forEach(job -> job.finishIfLanded(history));
            for (Job<?> job : jobs) {
                job.failIfOver();
                if (!job.isDone() && !batch.isFull()) {
                    job.stage(() -> transactions.apply(batch));
                    staged.add(job);
                }
            }
            if (!batch.commits().isEmpty()) {
                ObjectId head = Objects.requireNonNull(batch.headId());
                staged.forEach(job -> job.sending(() -> history.landed(head, tip)));
            }
        });
        if (refusal.isPresent()) {
            staged.forEach(Job::refused);
            refused(refusal.get(), batch, staged);
            return;
        }
        if (!batch.commits().isEmpty()) {
            history.advance(batch);
            mirror.advance(batch);
        }
        batchLimit = Math.min(LARGEST_BATCH, batchLimit * 2);
        // Those that changed nothing may need history, and a failure to fetch it should hold up no others.
        staged.stream().sorted(Comparator.comparing(job -> !job.committed())).forEach(job -> job.finish(history));
    }

    private void catchUp(@Nullable ObjectId tip) {
        if (!Objects.equals(tip, mirror.tipId())) {
            rivalSeen = true;
            mirror.refresh();
            if (!Objects.equals(tip, mirror.tipId())) {
                throw remote.moved();
            }
        }
    }

    /**
     * Servers word a lost race in many ways, and some as a hook's refusal, so it is one only if the branch has moved.
     * Otherwise the server may object to one commit alone, and the batch is halved until that commit stands by itself.
     */
    private void refused(GitException refusal, Batch batch, List<Job<?>> staged) {
        boolean wordedAsRace = refusal.reason().equals(GitException.Reason.BRANCH_MOVED);
        if (refusal.isRetryable() && !wordedAsRace) {
            throw refusal;
        }
        ObjectId base = batch.baseId();
        mirror.refresh();
        if (!Objects.equals(base, mirror.tipId())) {
            rivalSeen = true;
            throw API.gitException(
                    GitException.Reason.BRANCH_MOVED, String.valueOf(refusal.getMessage()), refusal.getCause());
        }
        if (batch.commits().size() > 1) {
            batchLimit = staged.size() / 2;
            return;
        }
        GitException declined = API.gitException(
                GitException.Reason.PUSH_REJECTED, String.valueOf(refusal.getMessage()), refusal.getCause());
        for (Job<?> job : staged) {
            if (job.committed()) {
                job.declined(declined, wordedAsRace ? maxAttempts : 1);
            }
        }
        if (wordedAsRace) {
            // A rival may hold the branch's lock, and not have moved it yet.
            throw refusal;
        }
    }

    @Override
    public void close() {
        mirror.close();
    }
}

package dev.waybill.gitstate;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** One operation in a store's queue. It is staged afresh on every attempt, so its step must only edit the draft. */
final class Job<T> {
    /** A staged job's result, which is asked for once the branch is known to hold what the job saw and wrote. */
    interface Outcome<T> {
        T finish(History history);
    }

    /** A push that this job was part of, and whose fate is not known yet. */
    private record Sent<T>(ObjectId head, @Nullable ObjectId base, Outcome<T> outcome, boolean committed) {}

    private final Call call;
    private final boolean writes;
    private final Function<Transaction, Outcome<T>> step;
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final List<Sent<T>> unanswered = new ArrayList<>();
    private @Nullable Outcome<T> staged;
    private boolean committed;
    private int failures;

    Job(Call call, boolean writes, Function<Transaction, Outcome<T>> step) {
        this.call = call;
        this.writes = writes;
        this.step = step;
    }

    CompletableFuture<T> result() {
        return result;
    }

    boolean writes() {
        return writes;
    }

    boolean isDone() {
        return result.isDone();
    }

    boolean committed() {
        return committed;
    }

    /** A refusal is held back like any result, since its reason may be a commit that never lands. */
    void stage(Supplier<Transaction> begin) {
        committed = false;
        try {
            Transaction transaction = begin.get();
            staged = step.apply(transaction);
            committed = transaction.hasCommitted();
        } catch (UncheckedIOException e) {
            throw e;
        } catch (RuntimeException e) {
            staged = history -> {
                throw e;
            };
        }
    }

    /** Noted even by a job with no commit: staging it again after those behind it had landed would reorder them. */
    void sending(ObjectId head, @Nullable ObjectId base) {
        unanswered.add(new Sent<>(head, base, Objects.requireNonNull(staged), committed));
        call.noteUnanswered(unanswered.stream().anyMatch(Sent::committed));
    }

    /** The server refused the push that held what was last staged. */
    void refused() {
        unanswered.remove(unanswered.size() - 1);
        call.noteUnanswered(unanswered.stream().anyMatch(Sent::committed));
    }

    void finish(History history) {
        finish(Objects.requireNonNull(staged), history);
    }

    /** Finishes if an earlier push landed, though its reply was lost. */
    void finishIfLanded(History history) {
        for (Sent<T> sent : unanswered) {
            if (history.landed(sent.head(), sent.base())) {
                finish(sent.outcome(), history);
                return;
            }
        }
    }

    private void finish(Outcome<T> outcome, History history) {
        try {
            result.complete(outcome.finish(history));
        } catch (GitException | UncheckedIOException e) {
            throw e;
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    /** Fails, unless another attempt is due. Losing a race to another writer uses up time but no attempt. */
    void attemptFailed(GitException failure, int maxAttempts) {
        call.noteFailure(failure);
        boolean race = failure.reason().equals(GitException.Reason.BRANCH_MOVED);
        if (!failure.isRetryable() || (!race && ++failures >= maxAttempts)) {
            fail(call.failed(failure));
        }
    }

    /** The server declined this job's commit, sent alone. */
    void declined(GitException refusal, int maxAttempts) {
        call.noteFailure(refusal);
        if (++failures >= maxAttempts) {
            fail(call.failed(refusal));
        }
    }

    void failIfOver() {
        if (call.isOver()) {
            fail(call.timedOut(false));
        }
    }

    void fail(Throwable failure) {
        result.completeExceptionally(failure);
    }
}

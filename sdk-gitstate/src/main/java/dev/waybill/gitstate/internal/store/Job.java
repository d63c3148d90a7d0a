package dev.waybill.gitstate.internal.store;

import dev.waybill.gitstate.GitException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One operation in a store's queue. It is staged afresh on every attempt, so its step must only edit the draft. */
public final class Job<T> {
    /** A staged job's result, which is asked for once the store is known to hold what the job saw and wrote. */
    public interface Outcome<T> {
        T finish(Revisions history);
    }

    /** A push that this job was part of, and whose fate is not known yet. */
    private record Sent<T>(BooleanSupplier landed, Outcome<T> outcome, boolean committed) {}

    private final StoreCall call;
    private final boolean writes;
    private final Function<Transaction, Outcome<T>> step;
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final List<Sent<T>> unanswered = new ArrayList<>();
    private @Nullable Outcome<T> staged;
    private boolean committed;
    private boolean stepThrew;
    private int failures;

    public Job(StoreCall call, boolean writes, Function<Transaction, Outcome<T>> step) {
        this.call = call;
        this.writes = writes;
        this.step = step;
    }

    public static <T> Outcome<T> known(T result) {
        return history -> result;
    }

    CompletableFuture<T> result() {
        return result;
    }

    public boolean writes() {
        return writes;
    }

    public boolean isDone() {
        return result.isDone();
    }

    public boolean committed() {
        return committed;
    }

    /** Whether its step threw when it was last staged. */
    public boolean wasRefused() {
        return stepThrew;
    }

    /**
     * A refusal is held back like any result, since its reason may be a commit that never lands. A passing fault in
     * reading the store is thrown, and ends the attempt.
     */
    public void stage(Supplier<Transaction> begin) {
        stepThrew = false;
        committed = false;
        try {
            Transaction transaction = begin.get();
            staged = step.apply(transaction);
            committed = transaction.hasCommitted();
        } catch (UncheckedIOException e) {
            throw e;
        } catch (RuntimeException e) {
            if (e instanceof GitException fault && fault.isRetryable()) {
                throw fault;
            }
            stepThrew = true;
            staged = history -> {
                throw e;
            };
        }
    }

    /** Noted even by a job with no commit: staging it again after those behind it had landed would reorder them. */
    public void sending(BooleanSupplier landed) {
        unanswered.add(new Sent<>(landed, Objects.requireNonNull(staged), committed));
        call.noteUnanswered(unanswered.stream().anyMatch(Sent::committed));
    }

    /** The server refused the push that held what was last staged. */
    public void refused() {
        unanswered.remove(unanswered.size() - 1);
        call.noteUnanswered(unanswered.stream().anyMatch(Sent::committed));
    }

    public void finish(Revisions history) {
        finish(Objects.requireNonNull(staged), history);
    }

    /** Finishes if an earlier push landed, though its reply was lost. */
    public void finishIfLanded(Revisions history) {
        for (Sent<T> sent : unanswered) {
            if (sent.landed().getAsBoolean()) {
                finish(sent.outcome(), history);
                return;
            }
        }
    }

    private void finish(Outcome<T> outcome, Revisions history) {
        try {
            result.complete(outcome.finish(history));
        } catch (GitException | UncheckedIOException e) {
            throw e;
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    /** Fails, unless another attempt is due. Losing a race to another writer uses up time but no attempt. */
    public void attemptFailed(GitException failure, int maxAttempts) {
        call.noteFailure(failure);
        boolean race = failure.reason().equals(GitException.Reason.BRANCH_MOVED);
        if (!failure.isRetryable() || (!race && ++failures >= maxAttempts)) {
            fail(call.failed(failure));
        }
    }

    /** The server declined this job's commit, sent alone. */
    public void declined(GitException refusal, int maxAttempts) {
        call.noteFailure(refusal);
        if (++failures >= maxAttempts) {
            fail(call.failed(refusal));
        }
    }

    public void failIfOver() {
        if (call.isOver()) {
            fail(call.timedOut(false));
        }
    }

    long nanosLeft() {
        return call.nanosLeft();
    }

    void timeOutUnderWay() {
        fail(call.timedOut(true));
    }

    public void fail(Throwable failure) {
        result.completeExceptionally(failure);
    }
}

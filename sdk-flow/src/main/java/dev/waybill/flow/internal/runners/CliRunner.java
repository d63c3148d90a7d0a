package dev.waybill.flow.internal.runners;

import dev.waybill.flow.Runner;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.CliUnit;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.StateLockedException;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.cli.KnownError;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** Runs each destination's directory as a unit of a local engine, on a thread of its own so that no step waits. */
public final class CliRunner implements Runner {
    private static final String FAILED_AT = "failed at ";

    /** How long a result is kept for a flow that no longer asks. */
    private static final Executor LATER = CompletableFuture.delayedExecutor(10, TimeUnit.MINUTES);

    private final CliEngine engine;
    private final BiConsumer<String, CliUnit.Builder> settings;
    private final Map<String, CompletableFuture<UnitResult>> runs = new ConcurrentHashMap<>();

    /** By destination. */
    private final Map<String, StaleCheckoutGuard.Memory> memories = new ConcurrentHashMap<>();

    /** By destination, the lock that stopped the last try. Without it, a request could time out and name no cause. */
    private final Map<String, String> locks = new ConcurrentHashMap<>();

    public CliRunner(CliEngine engine, BiConsumer<String, CliUnit.Builder> settings) {
        this.engine = engine;
        this.settings = settings;
    }

    @Override
    public UnitResult step(Job job) {
        String checkpoint = job.request().checkpoint().orElse("");
        // A failed root is tried again when it has changed, and not each time that a blocked request asks.
        if (checkpoint.startsWith(FAILED_AT) && checkpoint.equals(failedAt(job))) {
            return UnitResult.builder(UnitStatus.FAILED).checkpoint(checkpoint).build();
        }
        CompletableFuture<UnitResult> run = runs.get(checkpoint);
        if (run == null || !run.isDone()) {
            String lock = locks.get(job.destination());
            return Results.running(
                            job,
                            lock == null ? "Terraform is running" : "Trying again. The last try ended with: " + lock)
                    .retryAfter(job.pollInterval().dividedBy(4))
                    .checkpoint(run == null ? start(job) : checkpoint)
                    .build();
        }
        runs.remove(checkpoint);
        locks.remove(job.destination());
        try {
            return run.join();
        } catch (CompletionException wrapped) {
            if (wrapped.getCause() instanceof StateLockedException locked) {
                locks.put(job.destination(), String.valueOf(locked.getMessage()));
            }
            throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
        }
    }

    private String start(Job job) {
        String id = UUID.randomUUID().toString();
        CompletableFuture<UnitResult> run = CompletableFuture.supplyAsync(() -> run(job), job.executor());
        runs.put(id, run);
        var unused = run.whenComplete((result, failure) -> LATER.execute(() -> runs.remove(id)));
        return id;
    }

    /**
     * The unit checks out the tip itself, once it has its turn. An earlier checkout could be applied after a later one,
     * and destroy what that had made.
     */
    private UnitResult run(Job job) {
        StaleCheckoutGuard guard = new StaleCheckoutGuard(
                job.source(),
                job.directory(),
                memories.computeIfAbsent(job.destination(), unused -> new StaleCheckoutGuard.Memory()));
        CliUnit.Builder unit =
                engine.unit("flow " + job.destination(), guard.source()).path(job.directory());
        settings.accept(job.destination(), unit);
        String failedAt = failedAt(job);
        Inputs secrets = job.rootSecrets();
        try {
            UnitResult result = unit.build()
                    .run(job.request()
                            .withInputs(secrets)
                            .withListener(job.request().listener().andThen(event -> forgetLockOncePlanned(job, event)))
                            .withApproval(guard.before(job.request().approval())));
            if (guard.hasTripped()) {
                return startAgain(job);
            }
            return result.status().equals(UnitStatus.AWAITING_APPROVAL) ? withRemedy(result) : result;
        } catch (UnitException failure) {
            if (failure instanceof StateLockedException
                    || failure.diagnostics().stream().noneMatch(Diagnostic::isError)) {
                throw failure;
            }
            boolean secretCameMeanwhile =
                    !secrets.names().containsAll(job.rootSecrets().names());
            return secretCameMeanwhile || KnownError.STALE_PLAN.isIn(failure)
                    ? startAgain(job)
                    : Results.withCheckpoint(UnitResult.failed(failure), failedAt);
        } finally {
            if (!job.request().isPlanOnly()) {
                guard.noteEnd();
            }
        }
    }

    private void forgetLockOncePlanned(Job job, ProgressEvent event) {
        if (event.kind().equals(ProgressEvent.Kind.CHANGE_SUMMARY)) {
            locks.remove(job.destination());
        }
    }

    /** There is no page at which a person could confirm the run. */
    private static UnitResult withRemedy(UnitResult held) {
        return UnitResult.builder(UnitStatus.AWAITING_APPROVAL)
                .plan(held.plan().orElseThrow())
                .message(
                        "Its plan is not applied, because " + held.message()
                                + ". If they are another request's, approve or apply that request. If they are a person's, revert that commit.")
                .build();
    }

    private static UnitResult startAgain(Job job) {
        return Results.running(job, "The root changed while Terraform started").build();
    }

    private static String failedAt(Job job) {
        return FAILED_AT + job.source().revision().orElse("");
    }
}

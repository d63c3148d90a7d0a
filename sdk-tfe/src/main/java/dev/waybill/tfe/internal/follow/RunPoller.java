package dev.waybill.tfe.internal.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.Deadline;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.failure.Failures;
import dev.waybill.tfe.internal.failure.Outage;
import dev.waybill.tfe.internal.failure.RunFailure;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.workspaces.Workspace;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Polls on behalf of one call. Creating, finding and watching a run are each a function that makes a few requests and
 * returns; this class gives them their deadline, their tolerance of outages, and the one loop that sleeps.
 */
public final class RunPoller {
    /** A person takes minutes, so is polled for this many times less often. */
    private static final int PERSON_SLOWDOWN = 5;

    /** The failures that stop the following, but not the run. */
    private static final Set<RunException.Reason> UNFINISHED =
            Set.of(RunException.Reason.TIMED_OUT, RunException.Reason.INTERRUPTED, RunException.Reason.REFUSED);

    public final TfeClient tfe;
    final FollowSettings settings;
    public final Checkpoint checkpoint;

    public RunPoller(TfeClient tfe, FollowSettings settings, Checkpoint checkpoint) {
        this.tfe = tfe;
        this.settings = settings;
        this.checkpoint = checkpoint;
    }

    /** Advances once. The deadline runs from the checkpoint's first step. */
    public UnitResult step(Supplier<UnitResult> advance) {
        Instant since = checkpoint.since == null ? now() : checkpoint.since;
        checkpoint.since = since;
        UnitResult result = attempt(advance);
        if (result.status().equals(UnitStatus.RUNNING) && hasPassed(settings.timeout(), since)) {
            throw timedOut(result);
        }
        return result;
    }

    /** Advances for as long as the result is one to wait on. The deadline runs from this call. */
    public UnitResult await(Supplier<UnitResult> advance, Predicate<UnitResult> waitOn) {
        Deadline deadline = Deadline.after(settings.timeout(), tfe.api().clock());
        checkpoint.since = deadline.start();
        UnitResult result = attempt(advance);
        while (waitOn.test(result)) {
            if (!deadline.pause(tfe.api().sleeper(), result.retryAfter().orElseThrow(), this::interrupted)) {
                throw timedOut(result);
            }
            result = attempt(advance);
        }
        return result;
    }

    /**
     * One round of {@link #await}, for a caller that does the pausing: a result to wait on is reported as running.
     *
     * @param first whether the deadline runs from now, and not from the checkpoint's
     */
    public UnitResult awaitRound(Supplier<UnitResult> advance, Predicate<UnitResult> waitOn, boolean first) {
        Instant since = first || checkpoint.since == null ? now() : checkpoint.since;
        checkpoint.since = since;
        UnitResult result = attempt(advance);
        if (!waitOn.test(result)) {
            return result;
        }
        // An injected sleeper may be all that moves a test's clock, so it gets the pause.
        Sleeper sleeper = tfe.api().sleeper();
        boolean injected = !sleeper.equals(Sleeper.system());
        Duration pause = result.retryAfter().orElseThrow();
        Deadline deadline = new Deadline(tfe.api().clock(), since, settings.timeout());
        if (!deadline.pause(sleeper, injected ? pause : Duration.ZERO, this::interrupted)) {
            throw timedOut(result);
        }
        // Waiting for a person has stopped the checkpoint's clock, but here that time counts.
        checkpoint.since = since;
        return result(UnitStatus.RUNNING)
                .message(result.message())
                .retryAfter(injected ? Duration.ZERO : pause)
                .checkpoint(checkpoint.toText())
                .build();
    }

    /** Whether the run, or a person, is still to be waited for. */
    public static boolean isUnfinished(UnitResult result) {
        return result.retryAfter().isPresent();
    }

    public Instant now() {
        return tfe.api().clock().instant();
    }

    public boolean hasPassed(Duration duration, Instant since) {
        return new Deadline(tfe.api().clock(), since, duration).hasPassed();
    }

    public UnitResult running(String message) {
        return running(message, settings.pollInterval());
    }

    public UnitResult running(String message, Duration retryAfter) {
        report(ProgressEvent.Kind.STATUS, message);
        return result(UnitStatus.RUNNING)
                .message(message)
                .retryAfter(retryAfter)
                .checkpoint(checkpoint.toText())
                .build();
    }

    /** The message of a request that has not applied, with what it has changed nonetheless. */
    String unapplied(String message) {
        String names = checkpoint.launch.stored;
        String note = " (The workspace keeps the new value of the sensitive input " + names
                + ", and any later run gets it, a push's included.)";
        return names == null || message.contains(note) ? message : message + note;
    }

    public UnitResult.Builder awaitingPerson(String why) {
        String message = unapplied(why);
        report(ProgressEvent.Kind.NEEDS_PERSON, message);
        return result(UnitStatus.AWAITING_APPROVAL)
                .message(message)
                .retryAfter(settings.pollInterval().multipliedBy(PERSON_SLOWDOWN))
                .checkpoint(checkpoint.paused().toText());
    }

    public UnitResult.Builder result(UnitStatus status) {
        UnitResult.Builder result = UnitResult.builder(status);
        Optional.ofNullable(checkpoint.watch.run).ifPresent(result::runId);
        Optional.ofNullable(checkpoint.watch.url).map(URI::create).ifPresent(result::url);
        Optional.ofNullable(
                        checkpoint.search.commit != null ? checkpoint.search.commit : checkpoint.launch.configuration)
                .ifPresent(result::revision);
        return result;
    }

    public RunException failure(RunException.Reason reason, String message) {
        return failure(reason, message, List.of(), null);
    }

    RunException failure(
            RunException.Reason reason, String message, List<Diagnostic> diagnostics, @Nullable Throwable cause) {
        String resume = UNFINISHED.contains(reason) ? checkpoint.paused().toText() : null;
        RunFailure failure = new RunFailure(
                reason, unapplied(message), diagnostics, checkpoint.watch.run, checkpoint.watch.url, resume);
        return Failures.get().runFailed(failure, cause);
    }

    /** Tells the listener, unless this is what it heard last. */
    public void report(ProgressEvent.Kind kind, String message) {
        String digest = Digests.sha256Hex(message).substring(0, 8);
        if (!digest.equals(checkpoint.watch.reported)) {
            checkpoint.watch.reported = digest;
            settings.listener().accept(ProgressEvent.of(kind, message));
        }
    }

    /** The page of a run in this workspace. */
    public String pageOf(Workspace workspace, String runId) {
        return Stream.of(
                        "app", workspace.organization().id().orElse("-"), "workspaces", workspace.name(), "runs", runId)
                .map(segment -> URLEncoder.encode(segment, UTF_8))
                .collect(Collectors.joining("/", tfe.api().address() + "/", ""));
    }

    /** Advances once, with no deadline. An outage counts as still running. */
    public UnitResult attempt(Supplier<UnitResult> advance) {
        try {
            return advance.get();
        } catch (TfeException failure) {
            if (Thread.currentThread().isInterrupted()) {
                throw interrupted(failure);
            }
            if (Outage.explains(failure)) {
                return running("The server is not answering: " + failure.getMessage());
            }
            throw failure(RunException.Reason.REFUSED, String.valueOf(failure.getMessage()), List.of(), failure);
        }
    }

    private RunException interrupted(Exception cause) {
        String message = "Interrupted while waiting for "
                + (checkpoint.watch.run == null ? "a run to start." : checkpoint.watch.run + ", which goes on.");
        return failure(RunException.Reason.INTERRUPTED, message, List.of(), cause);
    }

    private RunException timedOut(UnitResult last) {
        String runId = checkpoint.watch.run;
        String fate = runId == null
                ? ""
                : settings.cancelOnTimeout() ? stop(runId) : " The run goes on, and can be followed again.";
        return failure(
                RunException.Reason.TIMED_OUT,
                "Gave up after " + GoDuration.format(settings.timeout()) + " (" + last.message() + ")." + fate);
    }

    private String stop(String runId) {
        String comment = "Stopped by Waybill: the deadline passed";
        try {
            Run run = tfe.runs().read(runId);
            if (run.actions().isDiscardable()) {
                tfe.runs().discard(runId, comment);
                return " The run was discarded.";
            }
            if (run.actions().isCancelable()) {
                tfe.runs().cancel(runId, comment);
                return " The run was cancelled.";
            }
            return " The run is " + run.status() + ", and could not be stopped.";
        } catch (TfeException failure) {
            return " The run could not be stopped: " + failure.getMessage();
        }
    }
}

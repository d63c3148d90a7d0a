package dev.waybill.tfe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.workspaces.Workspace;
import java.net.URI;
import java.net.URLEncoder;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLPeerUnverifiedException;

/**
 * One call's pursuit of a run. Creating, finding and watching a run are each a function that makes a few requests and
 * returns; this class gives them their deadline, their tolerance of outages, and the one loop that sleeps.
 */
final class Pursuit {
    /** A person takes minutes, so is polled for this many times less often. */
    private static final int PERSON_SLOWDOWN = 5;

    final TfeClient tfe;
    final FollowSettings settings;
    final Checkpoint checkpoint;

    Pursuit(TfeClient tfe, FollowSettings settings, Checkpoint checkpoint) {
        this.tfe = tfe;
        this.settings = settings;
        this.checkpoint = checkpoint;
    }

    /** Advances once. The deadline runs from the checkpoint's first step. */
    UnitResult step(Supplier<UnitResult> advance) {
        Instant since = checkpoint.since == null ? now() : checkpoint.since;
        checkpoint.since = since;
        UnitResult result = attempt(advance);
        if (result.status().equals(UnitStatus.RUNNING) && hasPassed(settings.timeout(), since)) {
            throw timedOut(result);
        }
        return result;
    }

    /** Advances for as long as the result is one to wait on. The deadline runs from this call. */
    UnitResult await(Supplier<UnitResult> advance, Predicate<UnitResult> waitOn) {
        Instant start = now();
        checkpoint.since = start;
        UnitResult result = attempt(advance);
        while (waitOn.test(result)) {
            Duration left = settings.timeout().minus(Duration.between(start, now()));
            if (left.isNegative() || left.isZero()) {
                throw timedOut(result);
            }
            try {
                tfe.api()
                        .sleeper()
                        .sleep(Collections.min(List.of(left, result.retryAfter().orElseThrow())));
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw interrupted(interrupted);
            }
            result = attempt(advance);
        }
        return result;
    }

    Instant now() {
        return tfe.api().clock().instant();
    }

    boolean hasPassed(Duration duration, Instant since) {
        return Duration.between(since, now()).compareTo(duration) >= 0;
    }

    UnitResult running(String message) {
        return running(message, settings.pollInterval());
    }

    UnitResult running(String message, Duration retryAfter) {
        report(ProgressEvent.Kind.STATUS, message);
        return result(UnitStatus.RUNNING)
                .message(message)
                .retryAfter(retryAfter)
                .checkpoint(checkpoint.toText())
                .build();
    }

    UnitResult.Builder awaitingPerson(String message) {
        report(ProgressEvent.Kind.NEEDS_PERSON, message);
        return result(UnitStatus.AWAITING_APPROVAL)
                .message(message)
                .retryAfter(settings.pollInterval().multipliedBy(PERSON_SLOWDOWN))
                .checkpoint(checkpoint.paused().toText());
    }

    UnitResult.Builder result(UnitStatus status) {
        UnitResult.Builder result = UnitResult.builder(status);
        Optional.ofNullable(checkpoint.run).ifPresent(result::runId);
        Optional.ofNullable(checkpoint.url).map(URI::create).ifPresent(result::url);
        Optional.ofNullable(checkpoint.commit != null ? checkpoint.commit : checkpoint.configuration)
                .ifPresent(result::revision);
        return result;
    }

    RunException failure(RunException.Reason reason, String message) {
        return new RunException(reason, message, checkpoint, List.of(), null);
    }

    /** Tells the listener, unless this is what it heard last. */
    void report(ProgressEvent.Kind kind, String message) {
        String digest = Digests.sha256Hex(message).substring(0, 8);
        if (!digest.equals(checkpoint.reported)) {
            checkpoint.reported = digest;
            settings.listener().accept(ProgressEvent.of(kind, message));
        }
    }

    /** The page of a run in this workspace. */
    String pageOf(Workspace workspace, String runId) {
        return Stream.of(
                        "app", workspace.organization().id().orElse("-"), "workspaces", workspace.name(), "runs", runId)
                .map(segment -> URLEncoder.encode(segment, UTF_8))
                .collect(Collectors.joining("/", tfe.api().address() + "/", ""));
    }

    /** Whether the same request may well succeed later. */
    static boolean isOutage(TfeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
                return false;
            }
        }
        return failure instanceof TransportException
                || failure instanceof ServerException
                || failure instanceof RateLimitException
                || failure instanceof CircuitOpenException;
    }

    private UnitResult attempt(Supplier<UnitResult> advance) {
        try {
            return advance.get();
        } catch (TfeException failure) {
            if (Thread.currentThread().isInterrupted()) {
                throw interrupted(failure);
            }
            if (isOutage(failure)) {
                return running("The server is not answering: " + failure.getMessage());
            }
            throw new RunException(
                    RunException.Reason.REFUSED, String.valueOf(failure.getMessage()), checkpoint, List.of(), failure);
        }
    }

    private RunException interrupted(Exception cause) {
        String message = "Interrupted while waiting for "
                + (checkpoint.run == null ? "a run to start." : checkpoint.run + ", which goes on.");
        return new RunException(RunException.Reason.INTERRUPTED, message, checkpoint, List.of(), cause);
    }

    private RunException timedOut(UnitResult last) {
        String runId = checkpoint.run;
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

package dev.waybill.tfe.internal.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.internal.output.UiStream;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.internal.PhaseLog;
import dev.waybill.tfe.internal.checkpoint.WatchState;
import dev.waybill.tfe.runs.PhaseStatus;
import dev.waybill.tfe.runs.Run;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads what a run's logs hold now, without waiting for more. */
final class RunLogs {
    private static final int CHUNK_BYTES = 1 << 20;

    private static final PhaseLog UNKNOWN = new PhaseLog(PhaseStatus.PENDING, Optional.empty());

    private final RunPoller poller;

    RunLogs(RunPoller poller) {
        this.poller = poller;
    }

    /** Sends the listener the lines that it has not heard yet, of the phases whose status passes the test. */
    void forward(Run run, Predicate<PhaseStatus> due) {
        WatchState state = poller.checkpoint.watch;
        UiStream stream = new UiStream(poller.settings.mask(), poller.settings.listener());
        PhaseLog plan = planOf(run);
        if (due.test(plan.status())) {
            state.planLogOffset = read(plan, state.planLogOffset, stream);
        }
        PhaseLog apply = applyOf(run);
        if (due.test(apply.status())) {
            state.applyLogOffset = read(apply, state.applyLogOffset, stream);
        }
    }

    UiStream ofPlan(Run run) {
        return whole(planOf(run));
    }

    /** The failure of a run that has ended badly, in Terraform's words if it was Terraform that failed. */
    RunException failureOf(Run run) {
        boolean applying = applyOf(run).status().equals(PhaseStatus.ERRORED);
        String message = run.id() + " is " + run.status();
        if (!applying && !planOf(run).status().equals(PhaseStatus.ERRORED)) {
            return poller.failure(
                    RunException.Reason.FAILED,
                    message + ": Terraform did not fail, so look at its policy checks and run tasks.");
        }
        message += applying ? ": the apply failed." : ": the plan failed.";
        try {
            List<Diagnostic> diagnostics =
                    whole(applying ? applyOf(run) : planOf(run)).diagnostics();
            return poller.failure(RunException.Reason.FAILED, message, diagnostics, null);
        } catch (TfeException unreadable) {
            message += " Its log could not be read.";
            return poller.failure(RunException.Reason.FAILED, message, List.of(), unreadable);
        }
    }

    private UiStream whole(PhaseLog phase) {
        UiStream stream = new UiStream(poller.settings.mask(), event -> {});
        read(phase, 0, stream);
        return stream;
    }

    /** Feeds whole lines from an offset, and returns the next offset, which is -1 once the log has been read out. */
    private long read(PhaseLog phase, long from, UiStream stream) {
        if (from < 0 || !hasLog(phase)) {
            return from;
        }

        ByteArrayOutputStream line = new ByteArrayOutputStream();
        long offset = from;
        for (byte[] chunk = chunk(phase, offset); chunk.length > 0; chunk = chunk(phase, offset)) {
            offset += chunk.length;
            for (byte next : chunk) {
                if (next == '\n') {
                    stream.accept(line.toString(UTF_8));
                    line.reset();
                } else {
                    line.write(next);
                }
            }
        }
        boolean ended = phase.status().isFinal();
        if (ended) {
            stream.accept(line.toString(UTF_8));
        }
        stream.finish();
        return ended ? -1 : offset - line.size();
    }

    private byte[] chunk(PhaseLog phase, long offset) {
        return phase.read(poller.tfe.api(), offset, CHUNK_BYTES);
    }

    private static boolean hasLog(PhaseLog phase) {
        PhaseStatus status = phase.status();
        return phase.url().isPresent()
                && (status.equals(PhaseStatus.RUNNING)
                        || (status.isFinal() && !status.equals(PhaseStatus.UNREACHABLE)));
    }

    private static PhaseLog planOf(Run run) {
        return RecentRuns.loaded(run.plan()).map(PhaseLog::of).orElse(UNKNOWN);
    }

    private static PhaseLog applyOf(Run run) {
        return RecentRuns.loaded(run.apply()).map(PhaseLog::of).orElse(UNKNOWN);
    }
}

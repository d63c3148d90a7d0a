package dev.waybill.tfe.internal.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Secret;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.internal.output.UiStream;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeException;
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

    /** A run's plan or apply. */
    private record Phase(PhaseStatus status, Optional<Secret> logUrl) {
        private static final Phase UNKNOWN = new Phase(PhaseStatus.PENDING, Optional.empty());

        static Phase planOf(Run run) {
            return RecentRuns.loaded(run.plan())
                    .map(plan -> new Phase(plan.status(), plan.logReadUrl()))
                    .orElse(UNKNOWN);
        }

        static Phase applyOf(Run run) {
            return RecentRuns.loaded(run.apply())
                    .map(apply -> new Phase(apply.status(), apply.logReadUrl()))
                    .orElse(UNKNOWN);
        }

        boolean hasLog() {
            return logUrl.isPresent()
                    && (status.equals(PhaseStatus.RUNNING)
                            || (status.isFinal() && !status.equals(PhaseStatus.UNREACHABLE)));
        }
    }

    private final RunPoller poller;

    RunLogs(RunPoller poller) {
        this.poller = poller;
    }

    /** Sends the listener the lines that it has not heard yet, of the phases whose status passes the test. */
    void forward(Run run, Predicate<PhaseStatus> due) {
        WatchState state = poller.checkpoint.watch;
        UiStream stream = new UiStream(poller.settings.mask(), poller.settings.listener());
        Phase plan = Phase.planOf(run);
        if (due.test(plan.status())) {
            state.planLogOffset = read(plan, state.planLogOffset, stream);
        }
        Phase apply = Phase.applyOf(run);
        if (due.test(apply.status())) {
            state.applyLogOffset = read(apply, state.applyLogOffset, stream);
        }
    }

    UiStream ofPlan(Run run) {
        return whole(Phase.planOf(run));
    }

    /** The failure of a run that has ended badly, in Terraform's words if it was Terraform that failed. */
    RunException failureOf(Run run) {
        boolean applying = Phase.applyOf(run).status().equals(PhaseStatus.ERRORED);
        String message = run.id() + " is " + run.status();
        if (!applying && !Phase.planOf(run).status().equals(PhaseStatus.ERRORED)) {
            return poller.failure(
                    RunException.Reason.FAILED,
                    message + ": Terraform did not fail, so look at its policy checks and run tasks.");
        }
        message += applying ? ": the apply failed." : ": the plan failed.";
        try {
            List<Diagnostic> diagnostics =
                    whole(applying ? Phase.applyOf(run) : Phase.planOf(run)).diagnostics();
            return poller.failure(RunException.Reason.FAILED, message, diagnostics, null);
        } catch (TfeException unreadable) {
            return poller.failure(
                    RunException.Reason.FAILED, message + " Its log could not be read.", List.of(), unreadable);
        }
    }

    private UiStream whole(Phase phase) {
        UiStream stream = new UiStream(poller.settings.mask(), event -> {});
        read(phase, 0, stream);
        return stream;
    }

    /** Feeds whole lines from an offset, and returns the next offset, which is -1 once the log has been read out. */
    private long read(Phase phase, long from, UiStream stream) {
        if (from < 0 || !phase.hasLog()) {
            return from;
        }
        Secret url = phase.logUrl().orElseThrow();
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        long offset = from;
        for (byte[] chunk = chunk(url, offset); chunk.length > 0; chunk = chunk(url, offset)) {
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

    private byte[] chunk(Secret url, long offset) {
        return poller.tfe
                .api()
                .signed("GET", url)
                .query("limit", CHUNK_BYTES)
                .query("offset", offset)
                .send()
                .bytes();
    }
}

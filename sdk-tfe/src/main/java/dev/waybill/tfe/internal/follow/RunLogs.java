package dev.waybill.tfe.internal.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.ResourceChange;
import dev.waybill.terraform.internal.output.UiStream;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.internal.PhaseLog;
import dev.waybill.tfe.internal.checkpoint.WatchState;
import dev.waybill.tfe.runs.PhaseStatus;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads what a run's logs hold now, without waiting for more. */
final class RunLogs {
    private static final int CHUNK_BYTES = 1 << 20;
    private static final int LAST_LINES = 5;

    private static final PhaseLog UNKNOWN = new PhaseLog(PhaseStatus.PENDING, Optional.empty());

    private final RunPoller poller;

    RunLogs(RunPoller poller) {
        this.poller = poller;
    }

    Masker masker() {
        return poller.settings.masker();
    }

    /**
     * Sends the listener the lines that it has not heard yet, of the phases whose status passes the test. A log that
     * cannot be read is left for the next poll, and never holds up the run.
     */
    void forward(PolledRun run, Predicate<PhaseStatus> due) {
        WatchState state = poller.checkpoint.watch;
        UiStream stream = new UiStream(poller.settings.masker()::mask, poller.settings.listener());
        try {
            PhaseLog plan = planOf(run);
            if (due.test(plan.status())) {
                state.planLogOffset = read(plan, state.planLogOffset, stream);
            }
            PhaseLog apply = applyOf(run);
            if (due.test(apply.status())) {
                state.applyLogOffset = read(apply, state.applyLogOffset, stream);
            }
        } catch (TfeException unreadable) {
            if (Thread.currentThread().isInterrupted()) {
                throw unreadable;
            }
        }
    }

    /** The changes that the plan's log names; none if the server withholds it. */
    List<ResourceChange> plannedChanges(PolledRun run) {
        return Included.ifAllowed(() -> whole(planOf(run), event -> {}).changes())
                .orElse(List.of());
    }

    /** Whether Terraform failed, whatever the run's own status. */
    boolean hasFailedPhase(PolledRun run) {
        return Stream.of(planOf(run), applyOf(run))
                .anyMatch(phase -> phase.status().equals(PhaseStatus.ERRORED));
    }

    /** The failure of a run that has ended badly, in Terraform's words if it was Terraform that failed. */
    RunException failureOf(PolledRun polled) {
        String message = polled.run.id() + " is " + polled.run.status();
        if (!hasFailedPhase(polled)) {
            return poller.failure(
                    RunException.Reason.FAILED,
                    message
                            + new FailedChecks(poller.tfe, polled.run)
                                    .names()
                                    .map(names -> ": it failed " + names + ".")
                                    .orElse(": Terraform did not fail, so look at its policy checks and run tasks."));
        }
        boolean applying = applyOf(polled).status().equals(PhaseStatus.ERRORED);
        message += applying ? ": the apply failed." : ": the plan failed.";
        try {
            List<Diagnostic> diagnostics = causesIn(applying ? applyOf(polled) : planOf(polled));
            return poller.failure(RunException.Reason.FAILED, message, diagnostics, null);
        } catch (TfeException unreadable) {
            message += " Its log could not be read.";
            return poller.failure(RunException.Reason.FAILED, message, List.of(), unreadable);
        }
    }

    /** Where Terraform reported no error, as when it never started or was killed, the log's last words are the cause. */
    private List<Diagnostic> causesIn(PhaseLog phase) {
        Deque<String> lastWords = new ArrayDeque<>();
        List<Diagnostic> causes = new ArrayList<>(whole(phase, event -> {
                    if (event.kind().equals(ProgressEvent.Kind.LOG)) {
                        lastWords.addLast(event.message().strip());
                    }
                    if (lastWords.size() > LAST_LINES) {
                        lastWords.removeFirst();
                    }
                })
                .diagnostics());
        if (!lastWords.isEmpty() && causes.stream().noneMatch(Diagnostic::isError)) {
            causes.add(0, Diagnostic.error(lastWords.removeLast(), String.join("\n", lastWords)));
        }
        return causes;
    }

    private UiStream whole(PhaseLog phase, Consumer<ProgressEvent> listener) {
        UiStream stream = new UiStream(poller.settings.masker()::mask, listener);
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

    private static PhaseLog planOf(PolledRun run) {
        return run.plan().map(PhaseLog::of).orElse(UNKNOWN);
    }

    private static PhaseLog applyOf(PolledRun run) {
        return run.apply().map(PhaseLog::of).orElse(UNKNOWN);
    }
}

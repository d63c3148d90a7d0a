package dev.waybill.flow.internal.runners;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.flow.Runner;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.DeliveredCommit;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.RunFollower;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.runs.RunOptions;
import java.util.Optional;

/** One step with the run that a commit starts in a watching workspace, and with the rerun that may follow it. */
final class WatchedRun {
    // The checkpoint's keys. A shared root's checkpoint never leaves the process.
    private static final String FOLLOWER = "follower";
    private static final String RERUN = "rerun";
    private static final String RERUN_DONE = "rerunDone";
    private static final String FAILED_AT = "failedAt";

    private final TfeClient tfe;
    private final String workspaceId;
    private final Runner.Job job;
    private final boolean confirms;
    private final RunFollower follower;

    WatchedRun(TfeClient tfe, String workspaceId, Runner.Job job) {
        this.tfe = tfe;
        this.workspaceId = workspaceId;
        this.job = job;
        // Whoever turned auto-apply off wants runs looked at, and a flow without an approval looks at nothing.
        this.confirms = !job.request().approval().isAutomatic();
        this.follower = RunFollower.builder(tfe)
                .approval(confirms ? job.request().approval() : Approval.manual())
                .timeout(job.request().timeout())
                .pollInterval(job.pollInterval())
                .build();
    }

    UnitResult step() {
        Value saved = Json.parse(job.request().checkpoint().orElse("{}"));
        // Following a failed run again would read its log and the list of runs, which allows 30 requests a minute.
        Optional<String> current = saved.has(FAILED_AT) ? currentRun() : Optional.empty();
        if (current.isPresent() && current.equals(text(saved, FAILED_AT))) {
            return UnitResult.builder(UnitStatus.FAILED)
                    .checkpoint(saved.toJson())
                    .build();
        }
        UnitResult result =
                Results.orFailed(() -> text(saved, RERUN).map(follower::step).orElseGet(() -> followCommit(saved)));
        Value next = saved.has(RERUN_DONE) ? Value.emptyMap().with(RERUN_DONE, true) : Value.emptyMap();
        if (Results.isUnfinished(result)) {
            String checkpoint = next.with(
                            saved.has(RERUN) ? RERUN : FOLLOWER,
                            result.checkpoint().orElse(null))
                    .toJson();
            return Results.withCheckpoint(isBehindHeldRun(result) ? confirmRunAhead(result) : result, checkpoint);
        }
        // Only now is it certain that the workspace's configuration includes the commit.
        if (job.isRerun() && !saved.has(RERUN_DONE)) {
            String run = tfe.runs()
                    .create(
                            workspaceId,
                            RunOptions.builder()
                                    .message("Queued by Waybill: a request asked again")
                                    .build())
                    .id();
            return Results.running(job, run + " is queued")
                    .checkpoint(next.with(RERUN, run).with(RERUN_DONE, true).toJson())
                    .build();
        }
        return result.status().equals(UnitStatus.FAILED)
                ? Results.withCheckpoint(
                        result,
                        next.with(FAILED_AT, current.or(result::runId).orElse(""))
                                .toJson())
                : result;
    }

    private UnitResult followCommit(Value saved) {
        DeliveredCommit commit = job.commit().orElseThrow();
        return follower.step(
                workspaceId, text(saved, FOLLOWER).map(commit::withCheckpoint).orElse(commit));
    }

    private boolean isBehindHeldRun(UnitResult result) {
        return confirms
                && result.status().equals(UnitStatus.AWAITING_APPROVAL)
                && result.plan().isEmpty();
    }

    /** An earlier push's run holds the queue, and may hold nothing but approved changes too. */
    private UnitResult confirmRunAhead(UnitResult behind) {
        UnitResult movedOn = Results.running(job, "An earlier run goes first").build();
        try {
            return currentRun()
                    .map(follower::step)
                    .filter(Results::isUnfinished)
                    .orElse(movedOn);
        } catch (RunException ended) {
            return ended.reason().equals(RunException.Reason.REFUSED) ? behind : movedOn;
        }
    }

    private Optional<String> currentRun() {
        return tfe.workspaces().read(workspaceId).currentRun().id();
    }

    private static Optional<String> text(Value saved, String key) {
        return saved.find(key).map(Value::asString);
    }
}

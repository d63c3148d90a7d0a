package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.RunFollower;
import dev.waybill.tfe.WorkspaceUnit;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * A run that a spec asks for, carried through the sync state from one step to the next: requested, started exactly
 * once, watched and perhaps tried again. As in the operator it is never confirmed here: the workspace's auto-apply or a
 * person does that.
 */
final class TrackedRun {
    static final String PLAN = "plan";
    static final String APPLY = "apply";
    static final String REFRESH = "refresh";
    static final String DESTROY = "destroy";

    enum Progress {
        /** None was requested. */
        NONE,
        UNFINISHED,
        SUCCEEDED,
        FAILED
    }

    private static final Duration FIRST_BACKOFF = Duration.ofSeconds(10);
    private static final int MOST_DOUBLINGS = 5;

    /** Too short to wait in: a launch that cannot finish at once hands back a checkpoint for the next step. */
    private static final Duration ONE_ATTEMPT = Duration.ofNanos(1);

    private static final String KEY = "key";
    private static final String LAUNCH = "launch";
    private static final String STATUS = "status";
    private static final String SUCCEEDED = "succeeded";

    private final Session session;
    private final Memory memory;
    private Optional<String> queueHolder = Optional.empty();

    /** A spec can track one run under each {@code slot}. */
    TrackedRun(Session session, String slot) {
        this.session = session;
        this.memory = session.memory().at("runs").at(slot);
    }

    /** Asks for a new run, in place of any that was tracked. {@link #advance} starts it. */
    void request(String operation, String reason) {
        memory.replace(Value.of(Map.of("operation", operation, "reason", reason, "retries", 0)));
    }

    /** Has the requested plan try this version of Terraform. */
    void useTerraformVersion(String version) {
        memory.put("terraformVersion", version);
    }

    /** Takes a run that already exists as the one requested. */
    void follow(String runId) {
        memory.put("id", runId);
        memory.remove(LAUNCH);
    }

    /** Says what holds up the workspace's queue, if only a person can move it. A pending run is then blocked. */
    void queueHeldBy(Optional<String> holder) {
        queueHolder = holder;
    }

    void forget() {
        memory.clear();
    }

    boolean isRequested() {
        return !memory.isEmpty();
    }

    /** Whether an earlier step saw it end for good. */
    boolean isOver() {
        return memory.has(SUCCEEDED);
    }

    /** Whether an earlier step saw it end, even if it is to be tried again. */
    boolean hasEnded() {
        return isOver() || memory.has("retryAt");
    }

    Optional<String> id() {
        return memory.text("id");
    }

    /** Puts the id and the last status seen under this path of the result's details. */
    void describeAt(String path) {
        id().ifPresent(id -> {
            session.detail(path, Map.of("id", id, STATUS, memory.text(STATUS).orElse("")));
            memory.text("terraformVersion").ifPresent(version -> session.detail(path + ".terraformVersion", version));
        });
    }

    /**
     * Plans what comes next, at the cost of one read while the run goes on and none afterwards, and reports to the
     * session anything but success. Only a run that errored is tried again: a person cancels or discards on purpose.
     *
     * @param unit the workspace, and any source to upload; asked as the run starts, after the earlier steps
     * @param detailsPath where {@link #describeAt} puts the run
     */
    Progress advance(Supplier<WorkspaceUnit.Builder> unit, int retries, String detailsPath) {
        if (!isRequested()) {
            return Progress.NONE;
        }
        if (!isOver()) {
            id().ifPresent(id -> observe(id, retries));
        }
        describeAt(detailsPath);
        if (!isOver()) {
            if (id().isEmpty()) {
                planStart(unit, detailsPath);
            }
            return Progress.UNFINISHED;
        }
        if (memory.value().get(SUCCEEDED).asBoolean()) {
            return Progress.SUCCEEDED;
        }
        String ending = subject() + " ended as " + memory.text(STATUS).orElse("") + ".";
        session.report(
                SyncStatus.FAILED,
                memory.text("failure").map(why -> ending + " " + why).orElse(ending));
        return Progress.FAILED;
    }

    private void observe(String id, int retries) {
        Run run;
        try {
            run = session.tfe().runs().read(id);
        } catch (NotFoundException gone) {
            memory.put(STATUS, "missing");
            memory.put(SUCCEEDED, false);
            return;
        }
        RunStatus status = run.status();
        memory.put(STATUS, status);
        int tried = memory.value().get("retries").asInt();
        if (status.equals(RunStatus.ERRORED) && tried < retries) {
            retryWhenDue(tried);
        } else if (status.isFinal()) {
            memory.put(SUCCEEDED, status.isSuccess());
            if (status.equals(RunStatus.ERRORED)) {
                rememberDiagnosis(id);
            }
        } else if (status.equals(RunStatus.PENDING) && !run.planOnly() && queueHolder.isPresent()) {
            session.report(SyncStatus.BLOCKED, subject() + " is queued behind " + queueHolder.get() + ".");
        } else if (awaitsPerson(run)) {
            session.report(SyncStatus.BLOCKED, subject() + " is " + status + ", and waits for a person.");
        } else {
            session.report(SyncStatus.IN_PROGRESS, subject() + " is " + status + ".");
        }
    }

    /** Whether someone else's run does what a destroy of ours would. One with targets leaves the rest standing. */
    static boolean standsForDestroy(Run run) {
        return run.isDestroy()
                && !run.planOnly()
                && run.targetAddrs().isEmpty()
                && (!run.status().isFinal() || run.status().isSuccess());
    }

    static boolean awaitsPerson(Run run) {
        return run.status().awaitsOverride() || (run.actions().isConfirmable() && !run.autoApply());
    }

    private void rememberDiagnosis(String id) {
        try {
            RunFollower.builder(session.tfe()).build().step(id);
        } catch (RunException failure) {
            // Only the summaries are kept: a diagnostic's detail can quote a value, and the state holds no secrets.
            String summary = failure.diagnostics().stream()
                    .findFirst()
                    .map(first -> first.summary() + ". ")
                    .orElse("");
            failure.url().ifPresent(url -> memory.put("failure", summary + "See " + url));
        }
    }

    private void retryWhenDue(int tried) {
        Instant now = session.api().clock().instant();
        Instant due = memory.find("retryAt")
                .map(Value::asInstant)
                .orElse(now.plus(FIRST_BACKOFF.multipliedBy(1L << Math.min(tried, MOST_DOUBLINGS))));
        if (now.isBefore(due)) {
            memory.put("retryAt", due);
            session.report(SyncStatus.IN_PROGRESS, subject() + " errored, and will be tried again at " + due + ".");
        } else {
            List.of("id", KEY, STATUS, "retryAt").forEach(memory::remove);
            memory.put("retries", tried + 1);
        }
    }

    private void planStart(Supplier<WorkspaceUnit.Builder> unit, String detailsPath) {
        if (!memory.has(KEY)) {
            memory.put(KEY, UUID.randomUUID().toString());
        }
        List<String> details = List.of("reason: " + text("reason"));
        session.add(Step.attempt(ChangeAction.CREATE, text("operation") + " run", details, () -> {
            boolean started = start(unit.get());
            describeAt(detailsPath);
            return started;
        }));
    }

    /** The key was saved before this is called, so after a crash the unit finds the run rather than making another. */
    private boolean start(WorkspaceUnit.Builder unit) {
        String operation = text("operation");
        unit.idempotencyKey(text(KEY))
                .message("Queued by Waybill: " + text("reason"))
                .inheritAutoApply(true)
                .refreshOnly(operation.equals(REFRESH));
        memory.text("terraformVersion").ifPresent(unit::terraformVersion);
        UnitRequest request = switch (operation) {
            case PLAN -> UnitRequest.plan();
            case DESTROY -> UnitRequest.destroy(Approval.manual());
            default -> UnitRequest.apply(Approval.manual());
        };
        request = request.withTimeout(ONE_ATTEMPT);
        try {
            return started(unit.build()
                    .start(memory.text(LAUNCH).map(request::withCheckpoint).orElse(request)));
        } catch (RunException unfinished) {
            if (unfinished.reason().equals(RunException.Reason.TIMED_OUT)) {
                unfinished.checkpoint().ifPresent(checkpoint -> memory.put(LAUNCH, checkpoint));
                session.report(SyncStatus.IN_PROGRESS, "The server has not taken the " + operation + " run yet.");
                return false;
            }
            memory.remove(LAUNCH);
            if (!unfinished.reason().equals(RunException.Reason.NO_RUN)) {
                throw unfinished;
            }
            session.report(SyncStatus.BLOCKED, String.valueOf(unfinished.getMessage()));
            return false;
        }
    }

    private boolean started(UnitResult result) {
        if (result.runId().isEmpty()) {
            memory.put(SUCCEEDED, true);
            session.report(SyncStatus.IN_PROGRESS, "There is nothing to destroy.");
            return false;
        }
        follow(result.runId().get());
        memory.put(STATUS, RunStatus.PENDING);
        session.report(SyncStatus.IN_PROGRESS, subject() + " has started.");
        return true;
    }

    private String text(String key) {
        return memory.value().get(key).asString();
    }

    private String subject() {
        return "The " + text("operation") + " run " + id().orElse("");
    }
}

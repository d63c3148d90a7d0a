package dev.waybill.tfe.sync.internal.tracking;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Backoff;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.follow.Included;
import dev.waybill.tfe.internal.follow.RunStepper;
import dev.waybill.tfe.internal.launch.RunTemplate;
import dev.waybill.tfe.internal.launch.WorkspaceRun;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.internal.frame.Memory;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A run that a spec asks for, carried through the sync state from one step to the next: requested, started exactly
 * once, watched and perhaps tried again. As in the operator it is never confirmed here: the workspace's auto-apply or a
 * person does that.
 */
public final class TrackedRun {
    public static final String PLAN = "plan";
    public static final String APPLY = "apply";
    public static final String REFRESH = "refresh";
    public static final String DESTROY = "destroy";

    private static final Backoff RETRIES = Backoff.doubling(Duration.ofSeconds(10), Duration.ofSeconds(320));

    private static final String KEY = "key";
    private static final String LAUNCH = "launch";
    private static final String STATUS = "status";
    private static final String SUCCEEDED = "succeeded";
    private static final String SEARCHED_AT = "searchedAt";

    private final Session session;
    private final Memory memory;
    private Optional<String> queueHolder = Optional.empty();
    private Optional<Run> current = Optional.empty();
    private @Nullable Source source;

    /** A spec can track one run under each {@code slot}. */
    public TrackedRun(Session session, String slot) {
        this.session = session;
        this.memory = session.memory().at("runs").at(slot);
    }

    /** Asks for a new run, in place of any that was tracked. {@link #advance} starts it. */
    public void request(String operation, String reason) {
        memory.replace(Value.of(Map.of("operation", operation, "reason", reason, "retries", 0)));
    }

    /** Has the requested plan try this version of Terraform. */
    public void useTerraformVersion(String version) {
        memory.put("terraformVersion", version);
    }

    /** Takes a run that already exists as the one requested. */
    public void follow(String runId) {
        memory.put("id", runId);
        memory.remove(LAUNCH);
    }

    /**
     * Shows the workspace as just read. If only a person can move its queue, a pending run is blocked. If it has run
     * since our run failed, that may have been the repair.
     */
    public void queueIn(ApiObject workspace) {
        current = CurrentRun.of(session, workspace);
        queueHolder = CurrentRun.queueHolder(current, workspace);
    }

    /** Has a run that this step starts use this configuration, and not the workspace's latest. */
    public void upload(Source configuration) {
        source = configuration;
    }

    public void forget() {
        memory.clear();
    }

    public boolean isRequested() {
        return !memory.isEmpty();
    }

    /** Whether an earlier step saw it end for good. */
    public boolean isOver() {
        return memory.has(SUCCEEDED);
    }

    /** Whether an earlier step saw it end, even if it is to be tried again. */
    public boolean hasEnded() {
        return isOver() || memory.has("retryAt");
    }

    public Optional<String> id() {
        return memory.text("id");
    }

    /** Puts the id and the last status seen under this path of the result's details. */
    public void describeAt(String path) {
        id().ifPresent(id -> {
            session.detail(path, Map.of("id", id, STATUS, memory.text(STATUS).orElse("")));
            memory.text("terraformVersion").ifPresent(version -> session.detail(path + ".terraformVersion", version));
        });
    }

    /**
     * Plans what comes next, at the cost of one read while the run goes on and none afterwards, and reports to the
     * session anything but success. Only a run that errored is tried again: a person cancels or discards on purpose.
     *
     * @param detailsPath where {@link #describeAt} puts the run
     * @return whether the run has succeeded
     */
    public boolean advance(int retries, String detailsPath) {
        if (!isRequested()) {
            return false;
        }
        if (!isOver() || (!memory.value().get(SUCCEEDED).asBoolean() && followRerun())) {
            id().ifPresent(id -> observe(id, retries));
        }
        describeAt(detailsPath);
        if (!isOver()) {
            if (id().isEmpty()) {
                planStart(detailsPath);
            }
            return false;
        }
        if (memory.value().get(SUCCEEDED).asBoolean()) {
            return true;
        }
        String ending = subject() + " ended as " + memory.text(STATUS).orElse("") + ".";
        session.report(
                SyncStatus.FAILED,
                memory.text("failure").map(why -> ending + " " + why).orElse(ending));
        return false;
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
        if (status.isFinal() && !status.isSuccess() && followRerun()) {
            observe(id().orElseThrow(), retries);
            return;
        }
        memory.put(STATUS, status);
        int tried = memory.value().get("retries").asInt();
        if (status.equals(RunStatus.ERRORED) && tried < retries) {
            retryWhenDue(tried);
        } else if (leftItsChanges(run)) {
            memory.put(SUCCEEDED, false);
            memory.put("failure", "Its plan has changes, which were not applied.");
        } else if (status.isFinal()) {
            memory.put(SUCCEEDED, status.isSuccess());
            if (status.equals(RunStatus.ERRORED)) {
                rememberDiagnosis(id);
            }
        } else if (status.equals(RunStatus.PENDING) && !run.planOnly() && queueHolder.isPresent()) {
            session.report(SyncStatus.BLOCKED, subject() + " is queued behind " + queueHolder.get() + ".");
        } else if (RunStepper.needsPerson(run)) {
            session.report(SyncStatus.BLOCKED, subject() + " is " + status + ", and waits for a person.");
        } else {
            session.report(SyncStatus.IN_PROGRESS, subject() + " is " + status + ".");
        }
    }

    /** Whether a run that was to change something ended as one does that finds nothing to change. */
    private boolean leftItsChanges(Run run) {
        return run.status().equals(RunStatus.PLANNED_AND_FINISHED)
                && run.hasChanges()
                && !text("operation").equals(PLAN);
    }

    /** The list of runs has a low rate limit, so it is read only when the workspace's current run has moved. */
    private boolean followRerun() {
        String failed = id().orElse("");
        Optional<String> news = current.filter(run -> !run.id().equals(failed))
                .map(run -> run.id() + " " + run.status())
                .filter(now -> !memory.text(SEARCHED_AT).equals(Optional.of(now)));
        if (news.isEmpty()) {
            return false;
        }
        Optional<Run> rerun = Reruns.of(session, failed);
        memory.put(SEARCHED_AT, news.get());
        rerun.ifPresent(run -> {
            List.of(SUCCEEDED, "failure", "retryAt").forEach(memory::remove);
            // Someone has taken the matter in hand, and a retry of ours would be a surprise.
            memory.put("retries", Integer.MAX_VALUE);
            follow(run.id());
        });
        return rerun.isPresent();
    }

    /** The run's ending stands even if the token may not read its cause. */
    private void rememberDiagnosis(String id) {
        try {
            Included.ifAllowed(() -> RunStepper.observe(session.tfe(), id));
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
        Instant due = memory.find("retryAt").map(Value::asInstant).orElse(now.plus(RETRIES.after(tried + 1)));
        if (now.isBefore(due)) {
            memory.put("retryAt", due);
            session.report(SyncStatus.IN_PROGRESS, subject() + " errored, and will be tried again at " + due + ".");
        } else {
            List.of("id", KEY, STATUS, "retryAt").forEach(memory::remove);
            memory.put("retries", tried + 1);
        }
    }

    private void planStart(String detailsPath) {
        if (!memory.has(KEY)) {
            memory.put(KEY, UUID.randomUUID().toString());
        }
        List<String> details = List.of("reason: " + text("reason"));
        session.add(Step.attempt(ChangeAction.CREATE, text("operation") + " run", details, () -> {
            if (session.runsAreHeld()) {
                session.report(SyncStatus.BLOCKED, "The " + text("operation") + " run waits for that to be mended.");
                return false;
            }
            boolean started = start();
            describeAt(detailsPath);
            return started;
        }));
    }

    /** The key was saved before this is called, so after a crash the launch finds the run rather than making another. */
    private boolean start() {
        String operation = text("operation");
        RunTemplate template = new RunTemplate(session.id());
        template.source = source;
        template.idempotencyKey = text(KEY);
        template.message = "Queued by Waybill: " + text("reason");
        template.refreshOnly = operation.equals(REFRESH);
        template.terraformVersion = memory.text("terraformVersion").orElse(null);
        UnitRequest request = switch (operation) {
            case PLAN -> UnitRequest.plan();
            case DESTROY -> UnitRequest.destroy(Approval.manual());
            default -> UnitRequest.apply(Approval.manual());
        };
        try {
            return started(WorkspaceRun.tryStart(
                    session.tfe(),
                    template,
                    memory.text(LAUNCH).map(request::withCheckpoint).orElse(request)));
        } catch (RunException failure) {
            // A request that never arrived is simply made again, under the same key.
            boolean unanswered = memory.text(LAUNCH)
                    .filter(saved -> Checkpoint.parse(saved).launch.creationSentAt != null)
                    .isPresent();
            memory.remove(LAUNCH);
            if (!failure.reason().equals(RunException.Reason.NO_RUN)) {
                throw failure;
            }
            session.report(
                    unanswered ? SyncStatus.IN_PROGRESS : SyncStatus.BLOCKED, String.valueOf(failure.getMessage()));
            return false;
        }
    }

    private boolean started(UnitResult result) {
        if (result.runId().isPresent()) {
            follow(result.runId().get());
            memory.put(STATUS, RunStatus.PENDING);
            session.report(SyncStatus.IN_PROGRESS, subject() + " has started.");
        } else if (result.status().equals(UnitStatus.RUNNING)) {
            result.checkpoint().ifPresent(checkpoint -> memory.put(LAUNCH, checkpoint));
            session.report(SyncStatus.IN_PROGRESS, "The server has not taken the " + text("operation") + " run yet.");
        } else {
            memory.put(SUCCEEDED, true);
            session.report(SyncStatus.IN_PROGRESS, "There is nothing to destroy.");
        }
        return result.runId().isPresent();
    }

    private String text(String key) {
        return memory.value().get(key).asString();
    }

    private String subject() {
        return "The " + text("operation") + " run " + id().orElse("");
    }
}

package dev.waybill.tfe.sync.internal.workspace;

import dev.waybill.core.Value;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import dev.waybill.tfe.sync.internal.frame.Memory;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.sections.WorkspacePass;
import dev.waybill.tfe.sync.internal.tracking.CurrentRun;
import dev.waybill.tfe.sync.internal.tracking.TrackedRun;
import java.util.Map;
import java.util.Optional;

/** The runs that a workspace's spec starts. This section comes last, so they see everything else in place. */
public record WorkspaceRuns(Optional<Request> request, boolean firstRun, boolean onVariableChange, int retries)
        implements WorkspacePass.Section {
    /** One run of a {@link TrackedRun} operation, started once for each key. */
    public record Request(String operation, String key, Optional<String> terraformVersion) {}

    private static final String HANDLED = "handledRunRequest";
    private static final String RUN_STATUS = "runStatus";

    @Override
    public void plan(WorkspacePass pass) {
        Session session = pass.session();
        Optional<Run> current = pass.existing().flatMap(workspace -> CurrentRun.of(session, workspace));
        TrackedRun change = new TrackedRun(session, "change");
        TrackedRun speculative = new TrackedRun(session, "plan");
        // Once someone has run the workspace after us, our failure is history and a retry would be a surprise.
        if (change.hasEnded() && current.isPresent() && !current.map(Run::id).equals(change.id())) {
            change.forget();
        }
        takeRequest(session).ifPresent(asked -> {
            TrackedRun run = asked.operation().equals(TrackedRun.PLAN) ? speculative : change;
            run.request(asked.operation(), "requested");
            asked.terraformVersion().ifPresent(run::useTerraformVersion);
        });
        boolean hasRun = current.isPresent() || change.id().isPresent();
        if (onVariableChange && pass.inputsChange() && hasRun) {
            change.request(TrackedRun.APPLY, "a variable changed");
        } else if (firstRun && !hasRun && !change.isRequested() && isReady(pass)) {
            change.request(TrackedRun.APPLY, "first run");
        }

        current.ifPresent(run -> session.detail(RUN_STATUS, Map.of("id", run.id(), "status", run.status())));
        pass.existing()
                .flatMap(workspace -> JsonApi.relatedId(workspace, "current-state-version"))
                .ifPresent(id -> session.detail("stateVersionID", id));
        pass.existing().ifPresent(change::queueIn);
        change.advance(retries, RUN_STATUS);
        if (speculative.isOver() && request.isEmpty()) {
            // A plan changes nothing, so its failure stops mattering once nobody asks for it.
            speculative.describeAt("plan");
        } else {
            speculative.advance(retries, "plan");
        }
    }

    /** The request, the first time that it is seen. A spec with none makes the next one new again. */
    Optional<Request> takeRequest(Session session) {
        Memory memory = session.memory();
        Optional<Request> fresh = request.filter(asked -> !memory.text(HANDLED).equals(Optional.of(asked.key())));
        request.ifPresentOrElse(asked -> memory.put(HANDLED, asked.key()), () -> memory.remove(HANDLED));
        return fresh;
    }

    /** Checked beforehand, so that a workspace which waits days for its configuration costs no writes meanwhile. */
    private static boolean isReady(WorkspacePass pass) {
        Session session = pass.session();
        if (!session.status().equals(SyncStatus.DONE)) {
            return false;
        }
        boolean configured = pass.linksRepository()
                || pass.existing()
                        .filter(workspace -> workspace
                                        .attributes()
                                        .find("vcs-repo")
                                        .filter(Value::isMap)
                                        .isPresent()
                                || JsonApi.relatedId(workspace, "current-configuration-version")
                                        .isPresent())
                        .isPresent();
        if (!configured) {
            session.report(
                    SyncStatus.BLOCKED, "The first run waits for a configuration. Upload one or link a repository.");
        }
        return configured;
    }
}

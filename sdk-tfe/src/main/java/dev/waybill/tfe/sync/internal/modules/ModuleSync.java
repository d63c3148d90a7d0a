package dev.waybill.tfe.sync.internal.modules;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.internal.frame.BorrowedObject;
import dev.waybill.tfe.sync.internal.frame.Deletions;
import dev.waybill.tfe.sync.internal.frame.Memory;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.tracking.CurrentRun;
import dev.waybill.tfe.sync.internal.tracking.TrackedRun;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.List;
import java.util.Optional;

/** One step of a module's life in its workspace: upload and run, or destroy. */
public final class ModuleSync {
    private static final String REVISION = "revision";
    private static final String RUN_TITLE = "runTitle";
    private static final String HAS_RUN = "hasRun";
    private static final String INHERITED_RUN = "inheritedRun";
    private static final String DESTROY_MARK = "destroyMark";

    private final Session session;
    private final Memory memory;
    private final String restartedAt;
    private final int retries;
    private final TrackedRun apply;
    private final TrackedRun destroy;

    ModuleSync(Session session, String restartedAt, int retries) {
        this.session = session;
        this.memory = session.memory();
        this.restartedAt = restartedAt;
        this.retries = retries;
        this.apply = new TrackedRun(session, "apply");
        this.destroy = new TrackedRun(session, "destroy");
    }

    /** Notes that another tool has run the module, and which run, if any, is of the spec that is planned next. */
    public static void inherit(Memory memory, Optional<String> runOfThisSpec) {
        memory.put(HAS_RUN, true);
        runOfThisSpec.ifPresent(id -> memory.put(INHERITED_RUN, id));
    }

    void planApply(Ref ref, ModuleCall call) {
        Optional<String> former = session.findId();
        Workspace workspace = new BorrowedObject<>(
                        session, RefKind.WORKSPACE, id -> CurrentRun.findWorkspace(session, id))
                .require(ref);
        session.detail("workspaceID", workspace.id());
        workspace.currentStateVersion().id().ifPresent(id -> session.detail("stateVersionID", id));
        former.filter(id -> !id.equals(workspace.id())).ifPresent(id -> {
            List.of(HAS_RUN, RUN_TITLE, REVISION, INHERITED_RUN).forEach(memory::remove);
            apply.forget();
            session.report(SyncStatus.DONE, "Whatever the module made in " + id + " is left as it is.");
        });

        String path = SlashPaths.clean("/" + workspace.workingDirectory().orElse("") + "/main.tf.json")
                .substring(1);
        String root = call.toRoot().toJson();
        // Salted, because a source can hold a password.
        String revision =
                session.fingerprint(Value.of(List.of(path, root, restartedAt)).toJson());
        // A destroy that was begun and then given up may have undone the last apply.
        if (destroy.isRequested() || !memory.text(REVISION).equals(Optional.of(revision))) {
            noteWhetherItHasRun();
            destroy.forget();
            String title = "module " + call.name() + ", revision " + revision.substring(0, 8);
            memory.put(REVISION, revision);
            memory.put(RUN_TITLE, title);
            apply.request(TrackedRun.APPLY, title);
            memory.text(INHERITED_RUN).ifPresent(apply::follow);
            memory.remove(INHERITED_RUN);
        }
        // A retry clears the run's id.
        apply.id().ifPresent(id -> memory.put(HAS_RUN, true));
        apply.upload(Source.of(FileSet.builder().add(path, root).build()));
        apply.queueIn(workspace);
        apply.advance(retries, "run");
    }

    void planDestroy() {
        Optional<Workspace> workspace = session.findId().flatMap(id -> CurrentRun.findWorkspace(session, id));
        if (workspace.isEmpty()) {
            Deletions.acceptAbsence(session);
            return;
        }
        // If the module never ran, whatever the workspace holds is someone else's.
        if (!noteWhetherItHasRun()) {
            return;
        }
        session.detail("workspaceID", session.id());
        if (!destroy.isRequested()
                || (destroy.isOver() && !memory.text(DESTROY_MARK).equals(Optional.of(restartedAt)))) {
            memory.put(DESTROY_MARK, restartedAt);
            destroy.request(TrackedRun.DESTROY, "the module is being deleted");
            usableDestroy(workspace.get()).ifPresent(run -> destroy.follow(run.id()));
        }
        destroy.queueIn(workspace.get());
        destroy.advance(retries, "destroyRun");
    }

    /** A run may exist although its id was never learnt, so where the memory cannot tell, the server is asked. */
    private boolean noteWhetherItHasRun() {
        if (memory.has(HAS_RUN)
                || apply.id().isPresent()
                || memory.text(RUN_TITLE).filter(this::hasRunTitled).isPresent()) {
            memory.put(HAS_RUN, true);
        }
        return memory.has(HAS_RUN);
    }

    private boolean hasRunTitled(String title) {
        return session.tfe().runs().list(session.id()).page(1).items().stream()
                .anyMatch(run -> run.message().orElse("").contains(title));
    }

    /** The workspace's current run, if it is a destroy that has not failed and that no run of ours can still follow. */
    private Optional<Run> usableDestroy(Workspace workspace) {
        return CurrentRun.of(session, workspace).filter(run -> apply.hasEnded() && CurrentRun.standsForDestroy(run));
    }
}

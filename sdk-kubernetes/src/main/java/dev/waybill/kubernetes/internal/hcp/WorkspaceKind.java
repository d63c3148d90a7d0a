package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.hcp.Connections.Connection;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.SyncResult;
import dev.waybill.tfe.sync.WorkspaceSpec;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Translates a {@code Workspace}, with its request annotation and its outputs. */
final class WorkspaceKind extends SyncedKind {
    private static final String RUN_NEW = "workspace.app.terraform.io/run-new";
    private static final String RUN_NEW_RESET = "runNewReset";
    private static final String VERSION = "terraformVersion";

    WorkspaceKind(HcpSettings settings) {
        super(settings, HcpObjects.WorkspaceObject.class, Duration.ofMinutes(5), "workspaceID");
    }

    @Override
    Outcome sync(Pass pass) {
        ManifestLookup lookup = pass.neighbours().lookup(source -> {
            throw new InvalidInputException("A Workspace has no source, and cannot refer to " + source);
        });
        WorkspaceSpec spec = WorkspaceSpec.fromManifest(manifest(pass), lookup);
        Connection connection = connect(pass);
        SyncResult result = step(pass, connection, spec);
        describe(pass, result);
        Outcome outcome = acknowledgeRequest(pass, outcome(pass, result));

        Optional<Value> run = result.details().find("runStatus");
        Optional<RunStatus> runStatus =
                run.map(found -> RunStatus.of(found.get("status").asString()));
        Optional<Value> stateVersion = result.details().find("stateVersionID");
        // A workspace that was made anew has no state, and the old one's outputs must go.
        if (stateVersion.isPresent() || OutputObjects.wereWritten(pass)) {
            OutputObjects.Report outputs = OutputObjects.publish(
                    pass, connection.sync(), result, "-outputs", stateVersion.orElse(Value.of("")));
            outcome = outcome.adding(outputs.problem());
            if (outputs.written() && runStatus.filter(RunStatus::isSuccess).isPresent()) {
                run.ifPresent(found -> pass.status("runStatus", found.with("outputRunID", found.get("id"))));
            }
        }
        // A run that someone else started brings outputs too.
        return runStatus.filter(status -> !status.isFinal()).isPresent() ? lookAgainSoon(pass, outcome) : outcome;
    }

    @Override
    Outcome destroy(Pass pass, DeletionPolicy policy) {
        SyncResult result = deletionStep(pass, WorkspaceSpec.forDeletion(manifest(pass)));
        copyToStatus(pass, result, "runStatus", "destroyRunID");
        return acknowledgeRequest(pass, outcome(pass, result));
    }

    /**
     * The sync starts a run when it sees the annotation turn true, so it must see it false after each reset, even if
     * someone has set it again since.
     */
    private static Value manifest(Pass pass) {
        return pass.state().has(RUN_NEW_RESET)
                ? pass.object().with(Value.pathOf("metadata", "annotations", RUN_NEW), "false")
                : pass.object();
    }

    /** The step has recorded any request, so a crash before the annotation is reset starts no second run. */
    private static Outcome acknowledgeRequest(Pass pass, Outcome outcome) {
        boolean requested = pass.annotation(RUN_NEW).equals(Optional.of("true"));
        if (pass.state().has(RUN_NEW_RESET)) {
            pass.saveState(pass.state().without(RUN_NEW_RESET));
            return requested ? outcome.after(Duration.ZERO) : outcome;
        }
        if (requested) {
            pass.saveState(pass.state().with(RUN_NEW_RESET, true), Map.of(RUN_NEW, "false"));
        }
        return outcome;
    }

    private static void describe(Pass pass, SyncResult result) {
        copyToStatus(pass, result, "workspaceID", "runStatus");
        pass.status(VERSION, withPlainVersion(result.details()).find(VERSION).orElse(null));
        pass.status(
                "plan",
                result.details()
                        .find("plan")
                        .map(WorkspaceKind::withPlainVersion)
                        .orElse(null));
        // Upstream's operator leaves unsalted hashes of sensitive values here.
        pass.status("variables", null);
    }

    /** Upstream's CRD refuses the whole status over a constraint or a pre-release. */
    private static Value withPlainVersion(Value details) {
        boolean plain = details.find(VERSION)
                .filter(version -> version.asString().matches("\\d\\.\\d{1,2}\\.\\d{1,2}"))
                .isPresent();
        return plain ? details : details.without(VERSION);
    }
}

package dev.waybill.kubernetes.internal.job;

import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.internal.portable.HostedUnit;
import java.nio.file.Path;
import java.util.Optional;

/** What holds an object back after a switch between Jobs and the process: whatever its state may not yet show. */
public final class Handover {
    private Handover() {}

    /** Concludes a Job that was under way, or withdraws it if it has not begun. */
    public static Optional<Outcome> obstacleToProcess(Pass pass) {
        JobObjects objects = new JobObjects(pass);
        Ledger ledger = Ledger.read(pass.cluster(), pass.namespace(), objects.uid());
        String remedy = " Check whether it made changes that the state lacks, and then delete the Secret "
                + ledger.name() + ".";
        for (Ledger.Entry entry : ledger.current().stream().toList()) {
            try {
                if (new JobFollower(pass, objects, ledger, entry).look(false) instanceof JobFollower.Going going) {
                    return Optional.of(going.outcome());
                }
            } catch (WaybillException e) {
                return Optional.of(Outcome.failed(
                        "Error",
                        "Job " + entry.job() + " may still run, and cannot be followed. Restore the rights to Jobs, or"
                                + " wait until it has ended." + remedy + " " + e.getMessage()));
            }
        }
        return JobRuns.unsavedState(ledger, objects)
                .map(kept -> Outcome.failed(kept.reason(), String.valueOf(kept.getMessage())))
                .or(() -> ledger.lostWhileApplying()
                        .map(job -> Outcome.failed("JobLost", "Job " + job + " was lost while it applied." + remedy)));
    }

    /** Looks in the directory of the engine that ran the object in the process, if any did. */
    public static Optional<Outcome> obstacleToJobs(Pass pass, Path engineDirectory) {
        return HostedUnit.unsavedStateIn(engineDirectory, pass.toString())
                .map(file -> Outcome.failed(
                        "StateNotSaved",
                        "A run in the controller's process applied changes that Terraform could not write to the"
                                + " backend. Push " + file + " with 'terraform state push', then delete it."));
    }
}

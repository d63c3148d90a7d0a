package dev.waybill.kubernetes.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.kubernetes.internal.parcel.Packing;
import dev.waybill.kubernetes.internal.parcel.Parcel;
import dev.waybill.kubernetes.internal.parcel.Report;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.internal.description.PodRequest.Keep;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one look at the ledger's current Job and, if that has ended, moves what it left into the ledger. */
final class JobFollower {
    /** What a look found. */
    sealed interface Finding {}

    record Going(Outcome outcome) implements Finding {}

    /** It was entered but is not in the cluster, and no pod has had it. */
    record Missing() implements Finding {}

    record Ended(UnitResult result, Outputs storedOutputs) implements Finding {}

    private static final Logger LOG = LoggerFactory.getLogger(JobFollower.class);
    private static final String WAITS_FOR_A_PERSON = "so the next plan with changes waits for a person.";

    private final Pass pass;
    private final JobObjects objects;
    private final Ledger ledger;
    private final Ledger.Entry entry;
    private final JobName job;

    JobFollower(Pass pass, JobObjects objects, Ledger ledger, Ledger.Entry entry) {
        this.pass = pass;
        this.objects = objects;
        this.ledger = ledger;
        this.entry = entry;
        job = entry.job();
    }

    /** @param wanted if not, a Job that has not begun is withdrawn. One that has is always left to finish */
    Finding look(boolean wanted) {
        // Pods first: one that is seen to have ended has left whatever it will leave.
        Sighting sighting = objects.look(job);
        Optional<Report> report = readReport(pass, objects, job);
        if (report.isPresent()) {
            return reported(report.get(), sighting);
        }
        Optional<String> claim = objects.read(job.claim()).map(content -> new String(content, UTF_8));
        // Someone may have deleted the claim of a pod that applies.
        if (!claim.equals(Optional.of(JobName.CLAIMED_BY_POD)) && !objects.exists(job.applying())) {
            return claim.isEmpty()
                    ? unclaimed(sighting, wanted)
                    : withdrawn(Json.parse(claim.get(), "Secret " + job.claim().head()), sighting);
        }
        if (sighting.isOver()) {
            return lost(sighting);
        }
        return going(
                sighting,
                sighting.isStopping()
                        ? "The pod of Job " + job + " is stopping."
                        : "Terraform is running in Job " + job + ".");
    }

    private Going going(Sighting sighting, String message) {
        return new Going(sighting.overdue(pass.now()).orElse(Outcome.progressing("Progressing", message)));
    }

    /** Empty if there is none, or none that can be used. */
    static Optional<Report> readReport(Pass pass, JobObjects objects, JobName of) {
        return readLeft(objects, of.report()).flatMap(packed -> {
            try {
                return Optional.of(Report.unpack(packed, pass.toString(), pass.now()));
            } catch (InvalidInputException | IndexOutOfBoundsException unreadable) {
                return Optional.empty();
            }
        });
    }

    private static Optional<byte[]> readLeft(JobObjects objects, Parcel parcel) {
        try {
            return objects.read(parcel);
        } catch (Parcel.DamagedException e) {
            return Optional.empty();
        }
    }

    private Finding unclaimed(Sighting sighting, boolean wanted) {
        boolean absent = sighting.job().isEmpty() && sighting.pods().isEmpty();
        if (absent && wanted) {
            return new Missing();
        }
        if (!absent && sighting.isOver()) {
            // No pod can come, so it takes no claim, which a full quota would refuse as it may have refused the pod's.
            return conclude(UnitResult.failed(sighting.failure("Terraform had not started.")), Outputs.empty());
        }
        Value withdrawal;
        if (!wanted) {
            withdrawal = withdrawal("JobWithdrawn", "Job " + job + " was withdrawn before it began.");
        } else {
            Outcome waiting = sighting.obstacle(objects::warningsOf)
                    .orElse(Outcome.progressing("Progressing", "Job " + job + " is starting."));
            // The API server may have refused the Job for a long time after it was entered.
            if (pass.now().isBefore(sighting.created().orElse(entry.entered()).plus(JobSettings.START_TIMEOUT))) {
                return new Going(waiting);
            }
            withdrawal = withdrawal(
                    waiting.warning() ? waiting.reason() : "PodNotStarted",
                    "Job %s was withdrawn after %d minutes. %s"
                            .formatted(job, JobSettings.START_TIMEOUT.toMinutes(), waiting.message()));
        }
        objects.write(job, job.claim(), withdrawal.toJson().getBytes(UTF_8));
        // A pod may have been first.
        return look(wanted);
    }

    private static Value withdrawal(String reason, String message) {
        return Value.emptyMap().with("reason", reason).with("message", message);
    }

    /** The claim is deleted with the rest, so it has to outlast any pod that could still make its own. */
    private Finding withdrawn(Value withdrawal, Sighting sighting) {
        if (!sighting.isOver()) {
            sighting.job().ifPresent(objects::delete);
            return going(sighting, "Job " + job + " is being withdrawn.");
        }
        JobException failure = new JobException(
                withdrawal.get("reason").asString(), withdrawal.get("message").asString());
        return conclude(UnitResult.failed(failure), Outputs.empty());
    }

    private Finding reported(Report report, Sighting sighting) {
        UnitResult result = report.result();
        ledger.heldBy(report.held().filter(held -> !report.aborted()).map(held -> job));
        report.stateLocation().ifPresent(ledger::stateLocation);
        if (result.succeeded()) {
            ledger.noteSuccess();
        } else if (result.failure().isPresent()) {
            ledger.addEndedJob(job);
            if (report.aborted()) {
                ledger.lostWhileApplying(job);
            } else if (entry.appliesHeldPlan() && report.held().isEmpty() && !report.stopped()) {
                ledger.noteFailureOfHeldPlan();
            }
            result = explained(report, sighting);
        }
        return conclude(result, report.storedOutputs());
    }

    private UnitResult explained(Report failed, Sighting sighting) {
        String message = failed.aborted()
                ? "Terraform died while it applied, " + WAITS_FOR_A_PERSON + " "
                        + failed.result().message()
                : failed.result().message();
        if (failed.stopped()) {
            return UnitResult.failed(sighting.stopped(message));
        }
        return failed.aborted() ? UnitResult.failed(new JobException("TerraformKilled", message)) : failed.result();
    }

    private Finding lost(Sighting sighting) {
        if (sighting.wasSeenToEnd()) {
            ledger.addEndedJob(job);
        }
        if (!objects.exists(job.applying())) {
            return conclude(UnitResult.failed(sighting.failure("Nothing was applied.")), Outputs.empty());
        }
        readLeft(objects, job.applying())
                .map(packed -> Packing.unpackDocument(
                        packed, "Secret " + job.applying().head()))
                .filter(Value::isMap)
                .ifPresent(ledger::stateLocation);
        ledger.lostWhileApplying(job);
        ledger.heldBy(Optional.empty());
        JobException failure = sighting.failure("It had begun to apply and left no report, " + WAITS_FOR_A_PERSON);
        return conclude(UnitResult.failed(failure), Outputs.empty());
    }

    private Finding conclude(UnitResult result, Outputs storedOutputs) {
        if (objects.exists(job.unsavedState())) {
            ledger.unsavedBy(job);
        }
        Keep keep = entry.keep();
        Runnable cleaning = objects.leftovers(
                ledger.heldBy(), name -> keep == Keep.ALL || (keep == Keep.LATEST && name.equals(job.value())));
        ledger.clearCurrent();
        ledger.save();
        try {
            cleaning.run();
        } catch (WaybillException e) {
            // The result is now known only here, whereas the next Job's cleaning takes what this one has left.
            LOG.warn("Job {} of {} was not cleaned up: {}", job, pass, e.getMessage());
        }
        return new Ended(result, storedOutputs);
    }
}

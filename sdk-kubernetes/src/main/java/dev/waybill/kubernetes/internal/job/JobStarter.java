package dev.waybill.kubernetes.internal.job;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.kubernetes.internal.parcel.Order;
import dev.waybill.kubernetes.internal.parcel.Packing;
import dev.waybill.kubernetes.internal.parcel.Parcel;
import dev.waybill.kubernetes.internal.parcel.Report;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.portable.DescriptionJson;
import dev.waybill.terraform.internal.portable.HostedUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Writes what a new Job is given, and enters it in the ledger. */
record JobStarter(Pass pass, JobObjects objects, Ledger ledger, JobManifest manifest) {
    /** Leaves room for a pod's suffix in a host name, by which a lock names its holder. */
    private static final int LONGEST_STEM = 40;

    /** It gives each plan after a lost apply a new id, which no earlier approval can name. */
    private static final String AFTER_LOST_JOB = "WAYBILL_AFTER_LOST_JOB";

    Ledger.Entry enter(UnitDescription unit, Source source, UnitRequest request, String inputs) {
        refuseOwnAccount();
        String revision;
        byte[] tree;
        try (TempDirectory checkout = TempDirectory.create("source")) {
            revision = HostedUnit.checkOut(unit, source, checkout.path());
            tree = Packing.packTree(checkout.path(), "The source");
        }
        Optional<Report.Held> held = ledger.heldBy()
                .flatMap(earlier -> JobFollower.readReport(pass, objects, earlier))
                .flatMap(Report::held);
        Optional<JobName> heldBy = ledger.heldBy().filter(earlier -> held.isPresent());
        boolean automatic = request.approval().isAutomatic();
        Optional<String> approved = held.map(Report.Held::plan)
                .filter(plan -> !automatic && !request.isPlanOnly() && plan.isDestroy() == request.isDestroy())
                .filter(plan -> request.approval().decide(plan).isApproved())
                .map(Plan::id);
        Value description = DescriptionJson.write(unit);
        byte[] order = new Order(
                        pass.namespace(),
                        objects.uid(),
                        ledger.lostWhileApplying()
                                .map(lost -> DescriptionJson.withEnvironment(description, AFTER_LOST_JOB, lost.value()))
                                .orElse(description),
                        revision,
                        request.isDestroy(),
                        request.isPlanOnly(),
                        automatic,
                        approved,
                        heldBy,
                        approved.isPresent() && ledger.heldPlanHasFailed(),
                        ledger.stateLocation(),
                        ledger.endedJobs(),
                        request.timeout(),
                        manifest.terraformsGrace())
                .pack();

        JobName job = newName();
        List<Value> given = new ArrayList<>(job.order().projections(Parcel.chunksOf(order.length), false));
        given.addAll(job.source().projections(Parcel.chunksOf(tree.length), false));
        // A chunk that someone has deleted voids the plan, and must not keep the pod from starting.
        heldBy.ifPresent(earlier ->
                given.addAll(earlier.heldPlan().projections(held.orElseThrow().chunks(), true)));
        Ledger.Entry entry = new Ledger.Entry(
                job,
                pass.generation(),
                inputs,
                manifest.write(job, objects.labels(job), given, request.timeout()),
                pass.now(),
                approved.isPresent(),
                manifest.keep());
        // What an attempt that failed here has written must not pile up with each retry.
        Runnable cleaning = objects.leftovers(ledger.heldBy(), name -> true);
        ledger.save();
        cleaning.run();
        if (!objects.write(job, job.source(), tree) || !objects.write(job, job.order(), order)) {
            throw new WaybillException(
                    "The API server answered with a conflict when the Secrets of Job " + job + " were created.");
        }
        ledger.enter(entry);
        ledger.save();
        return entry;
    }

    /** Random, so that the module of another object cannot leave a report in its name. */
    private JobName newName() {
        String random = Digests.sha256Hex(UUID.randomUUID().toString()).substring(0, 12);
        return new JobName("tf-" + Digests.fitted(pass.name().replace('.', '-'), LONGEST_STEM) + "-" + random);
    }

    private void refuseOwnAccount() {
        if (pass.cluster().userName().equals("system:serviceaccount:" + pass.namespace() + ":" + manifest.account())) {
            throw new InvalidInputException("The service account " + manifest.account()
                    + " is the controller's own, whose rights no module may have. Name another.");
        }
    }
}

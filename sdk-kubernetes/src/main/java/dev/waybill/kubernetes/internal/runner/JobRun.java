package dev.waybill.kubernetes.internal.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.kubernetes.internal.parcel.Order;
import dev.waybill.kubernetes.internal.parcel.Packing;
import dev.waybill.kubernetes.internal.parcel.Parcel;
import dev.waybill.kubernetes.internal.parcel.PodLayout;
import dev.waybill.kubernetes.internal.parcel.Report;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.StateLockedException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.portable.DescriptionJson;
import dev.waybill.terraform.internal.portable.HostedUnit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** One pod's work: claims the Job, runs the unit, and leaves in Secrets whatever must outlive the pod. */
final class JobRun {
    private static final Path INPUTS = Path.of(PodLayout.INPUTS);
    private static final Path WORK = Path.of(PodLayout.WORK);
    private static final Path IMPORTED = WORK.resolve("imported");
    private static final Path EXPORTED = WORK.resolve("exported");

    /** Where an object written for tf-controller mounts what its tools look for in their home. */
    private static final String UPSTREAM_HOME = "/home/runner";

    /** A file beside a held plan whose planning wrote what cannot go with it. */
    private static final String PLAN_AGAIN = "plan-again";

    private static final Duration BEFORE_WORK = Duration.ofMinutes(1);
    private static final Duration AFTER_WORK = Duration.ofMinutes(10);

    /** The only record of what was applied is worth waiting for until the Job's own deadline. */
    private static final Duration FOR_A_STATE = Duration.ofDays(7);

    private final JobName job;
    private final BooleanSupplier stopping;
    private final Order order;
    private final Outbox outbox;
    private final Map<String, String> labels;
    private final HostedUnit unit;
    private final ScratchFiles scratch;

    JobRun(JobName job, BooleanSupplier stopping) throws IOException {
        this.job = job;
        this.stopping = stopping;
        order = Order.unpack(given(job.order()));
        outbox = new Outbox(order.namespace());
        labels = job.labels(order.objectUid());
        Source source = target -> {
            Packing.unpackTree(given(job.source()), target.directory());
            return order.revision();
        };
        Map<String, String> environment = environment();
        scratch = ScratchFiles.of(environment);
        unit = new HostedUnit(
                DescriptionJson.read(order.unit()), source, WORK.resolve("engine"), environment, order.gracePeriod());
    }

    /** Returns whether it ended without a failure. */
    boolean carryOut() throws IOException {
        if (!outbox.claim(job.claim(), JobName.CLAIMED_BY_POD.getBytes(UTF_8), labels, BEFORE_WORK)) {
            throw new WaybillException(
                    "Job " + job + " was withdrawn, or another pod has it, so this one does nothing.");
        }
        order.stateLocation().ifPresent(unit::importStateLocation);
        UnitResult result;
        Outputs stored = Outputs.empty();
        try {
            importHeldPlan();
            result = run();
            if (result.status().equals(UnitStatus.PLANNED)) {
                stored = unit.outputs();
            }
        } catch (RuntimeException e) {
            result = UnitResult.failed(e);
        }
        Thread.interrupted(); // Set if the apply was prevented, and in the way of reporting that.
        unit.unsavedState().ifPresent(this::keepState);
        boolean aborted = HostedUnit.wasAborted(result);
        byte[] report;
        try {
            report = report(result, stored, exportHeldPlan(), aborted);
        } catch (WaybillException e) {
            result = UnitResult.failed(e);
            report = report(result, Outputs.empty(), Optional.empty(), aborted);
        }
        outbox.send(job.report(), report, labels, AFTER_WORK);
        System.out.println(result);
        return result.failure().isEmpty();
    }

    private UnitResult run() {
        try {
            return attempt();
        } catch (StateLockedException e) {
            // Terraform names the holder as USER@HOST, and a pod's host name starts with its Job's name.
            if (order.endedJobs().stream().noneMatch(ended -> e.lock().holder().contains("@" + ended + "-"))) {
                throw e;
            }
            System.out.println("Removing " + e.lock() + ", since that pod has ended");
            unit.forceUnlock(e.lock().id());
            return attempt();
        }
    }

    private UnitResult attempt() {
        if (order.plansFirst() || (order.approvedPlan().isPresent() && heldPlanLacksFiles())) {
            run(preview());
        }
        return run(request());
    }

    private UnitResult run(UnitRequest request) {
        return unit.run(request.withTimeout(order.timeout()).withListener(System.out::println), this::announceApply);
    }

    private static boolean heldPlanLacksFiles() {
        return Files.exists(IMPORTED.resolve(PLAN_AGAIN));
    }

    private UnitRequest preview() {
        return order.destroy() ? UnitRequest.planDestroy() : UnitRequest.plan();
    }

    private UnitRequest request() {
        if (order.planOnly()) {
            return preview();
        }
        Approval approval = order.approvesEveryPlan()
                ? Approval.automatic()
                : order.approvedPlan().map(Approval::ofPlan).orElse(Approval.manual());
        return order.destroy() ? UnitRequest.destroy(approval) : UnitRequest.apply(approval);
    }

    /** Nothing is applied unless the controller can learn, whatever becomes of this pod, that something may have been. */
    private void announceApply() {
        try {
            Value location = unit.stateLocation().orElse(Value.NULL);
            outbox.send(job.applying(), Packing.pack(location, "The backend's settings"), labels, BEFORE_WORK);
        } catch (IOException | RuntimeException e) {
            System.err.println(e.getMessage());
            Thread.currentThread().interrupt();
        }
    }

    private void importHeldPlan() throws IOException {
        try {
            Optional<byte[]> held =
                    order.heldBy().flatMap(earlier -> earlier.heldPlan().readMounted(INPUTS));
            if (held.isPresent()) {
                Packing.unpackTree(held.get(), IMPORTED);
                unit.importHeldPlan(IMPORTED);
            }
        } catch (Parcel.DamagedException e) {
            System.out.println(e.getMessage() + " Planning again.");
        }
    }

    private Optional<Report.Held> exportHeldPlan() throws IOException {
        Optional<Plan> plan = unit.exportHeldPlan(EXPORTED);
        if (plan.isPresent() && (heldPlanLacksFiles() || scratch.haveChanged())) {
            Files.createFile(EXPORTED.resolve(PLAN_AGAIN));
        }
        return plan.map(held -> {
            byte[] packed = Packing.packTree(EXPORTED, "The plan, with its working copy,");
            outbox.send(job.heldPlan(), packed, labels, AFTER_WORK);
            return new Report.Held(held, Parcel.chunksOf(packed.length));
        });
    }

    /** It lacks the object's label, so that no cleaning up takes it. */
    private void keepState(Path file) {
        outbox.send(
                job.unsavedState(),
                Packing.packFile(file, "The state"),
                Map.of(JobName.JOB_LABEL, job.value()),
                FOR_A_STATE);
    }

    private byte[] report(UnitResult result, Outputs stored, Optional<Report.Held> held, boolean aborted)
            throws IOException {
        return new Report(result, stored, held, unit.stateLocation(), stopping.getAsBoolean(), aborted).pack();
    }

    private static byte[] given(Parcel parcel) {
        return parcel.readMounted(INPUTS)
                .orElseThrow(() -> new WaybillException("The pod was not given Secret " + parcel.head() + "."));
    }

    /** The image's root may be read-only, and its user may have no home, or one such as /root that it cannot enter. */
    private static Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        String home = environment.getOrDefault("HOME", "/");
        if (home.equals("/") || !Files.isDirectory(Path.of(home)) || !Files.isExecutable(Path.of(home))) {
            environment.put("HOME", Files.isDirectory(Path.of(UPSTREAM_HOME)) ? UPSTREAM_HOME : directory("home"));
        }
        environment.computeIfAbsent("TMPDIR", unset -> directory("tmp"));
        System.setProperty("java.io.tmpdir", directory("tmp"));
        return environment;
    }

    private static String directory(String name) {
        try {
            return Files.createDirectories(WORK.resolve(name)).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.waybill.kubernetes.internal.job;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.kubernetes.internal.job.JobFollower.Ended;
import dev.waybill.kubernetes.internal.job.JobFollower.Finding;
import dev.waybill.kubernetes.internal.job.JobFollower.Going;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.description.PodRequest;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.manifest.ManifestReader;
import dev.waybill.terraform.internal.manifest.ManifestUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One object's runs in Jobs, during one pass. It keeps nothing between passes, so any controller can carry on.
 *
 * <p>Approval stays with the controller. A Job is told that it may apply every plan, or the one with a given id, and
 * holds any other; so a plan that has to be judged takes one Job to make and another to apply. Not thread-safe.
 */
public final class JobRuns {
    private final Pass pass;
    private final JobSettings settings;
    private final JobObjects objects;
    private final Ledger ledger;
    private Outcome progress = Outcome.progressing("Progressing", "Terraform is running.");
    private Outputs storedOutputs = Outputs.empty();

    public JobRuns(Pass pass, JobSettings settings) {
        this.pass = pass;
        this.settings = settings;
        objects = new JobObjects(pass);
        ledger = Ledger.read(pass.cluster(), pass.namespace(), objects.uid());
    }

    /**
     * A manifest's unit in Jobs, which can only be stepped. Its outputs are those that the step before found.
     *
     * @param inputs a digest of all that the request rests on. What a Job for other inputs ends with is not its result
     */
    public Unit unit(Unit ofManifest, String inputs) {
        PodRequest pod = ManifestReader.read(pass.object()).pod();
        return ManifestUnit.inJob(ofManifest, (description, source) -> unit(description, source, pod, inputs));
    }

    private Unit unit(UnitDescription description, Source source, PodRequest pod, String inputs) {
        String withSettings = Digests.sha256Hex(
                Value.of(List.of(inputs, settings.image(), settings.template())).toJson());
        return new Unit() {
            @Override
            public UnitResult step(UnitRequest request) {
                JobStarter starter = new JobStarter(pass, objects, ledger, new JobManifest(settings, pod));
                return JobRuns.this.step(
                        request, withSettings, () -> starter.enter(description, source, request, withSettings));
            }

            @Override
            public UnitResult run(UnitRequest request) {
                throw new UnsupportedOperationException("A controller holds no thread while a Job runs");
            }

            @Override
            public Outputs outputs() {
                return storedOutputs;
            }
        };
    }

    /** After an apply of which nothing is known, only a plan that a person names is approved. */
    public Approval guarding(Approval ofSpec) {
        return new Approval() {
            @Override
            public boolean isAutomatic() {
                return ofSpec.isAutomatic() && ledger.lostWhileApplying().isEmpty();
            }

            @Override
            public Decision decide(Plan plan) {
                Decision decision = ofSpec.decide(plan);
                boolean named = pass.object().find("spec.approvePlan").equals(Optional.of(Value.of(plan.id())));
                return ledger.lostWhileApplying()
                        .filter(lost -> !named && !decision.isRejected())
                        .map(lost -> Decision.hold("Job " + lost + " was lost while it applied, so check whether it"
                                + " made changes that the state lacks"))
                        .orElse(decision);
            }
        };
    }

    /** Where the last step that answered {@code RUNNING} left things. */
    public Outcome progress() {
        return progress;
    }

    /** The {@link #progress}, if it matters more than how the run before ended. */
    public Optional<Outcome> news() {
        return Optional.of(progress)
                .filter(outcome -> outcome.warning()
                        || ledger.current()
                                .filter(Ledger.Entry::appliesHeldPlan)
                                .isPresent());
    }

    /** Keeps a Job for an earlier spec from beginning, even if the present one is suspended or cannot be run. */
    public void withdrawOutdated() {
        current().filter(entry -> entry.generation() != pass.generation()).ifPresent(entry -> {
            if (new JobFollower(pass, objects, ledger, entry).look(false) instanceof Ended ended) {
                recordOvertaken(entry.job(), ended.result());
            }
        });
    }

    /** Removes what the runs of a deleted object have left, or else says what that waits for. */
    public Optional<Outcome> remove() {
        for (Ledger.Entry entry : current().stream().toList()) {
            Finding finding = new JobFollower(pass, objects, ledger, entry).look(false);
            if (finding instanceof Going going) {
                return Optional.of(going.outcome().after(settings.poll()));
            }
        }
        unsavedState(ledger, objects)
                .ifPresent(kept -> pass.event(Outcome.failed(kept.reason(), String.valueOf(kept.getMessage()))));
        settings.slots().release(objects.uid());
        objects.deleteAll();
        return Optional.empty();
    }

    /** If someone has deleted the ledger, what its Job is for is unknown, but no other may start beside it. */
    private Optional<Ledger.Entry> current() {
        if (!ledger.isStored()) {
            objects.newestJob()
                    .filter(job ->
                            objects.exists(job.claim()) || !objects.look(job).isOver())
                    .ifPresent(job -> {
                        ledger.enter(
                                new Ledger.Entry(job, 0, "", Value.emptyMap(), pass.now(), false, PodRequest.Keep.ALL));
                        ledger.save();
                    });
        }
        return ledger.current();
    }

    private UnitResult step(UnitRequest request, String inputs, Supplier<Ledger.Entry> next) {
        Optional<Ledger.Entry> current = current();
        Optional<UnitResult> result = Optional.empty();
        if (current.isPresent()) {
            boolean wanted = current.get().inputs().equals(inputs);
            Finding finding;
            try {
                finding = new JobFollower(pass, objects, ledger, current.get()).look(wanted);
            } catch (WaybillException e) {
                // The Job goes on regardless. As a failed run it would be looked at after a retry's delay, or never.
                return running(Outcome.failed(
                        "Error", "Job " + current.get().job() + " cannot be followed: " + e.getMessage()));
            }
            if (finding instanceof Going going) {
                return running(going.outcome());
            }
            if (!(finding instanceof Ended ended)) {
                return create(current::get);
            }
            storedOutputs = ended.storedOutputs();
            if (wanted) {
                result = judged(ended.result(), request.approval());
            } else {
                recordOvertaken(current.get().job(), ended.result());
            }
        }
        Optional<? extends RuntimeException> failure = unsavedState(ledger, objects);
        if (failure.isEmpty()) {
            failure = result.flatMap(UnitResult::failure);
        }
        if (failure.isPresent()) {
            throw failure.get();
        }
        return result.orElseGet(() -> create(next));
    }

    /** Empty if it is a held plan that may be applied. */
    private Optional<UnitResult> judged(UnitResult result, Approval approval) {
        if (!result.status().equals(UnitStatus.AWAITING_APPROVAL)) {
            return Optional.of(result);
        }
        Plan plan = result.plan().orElseThrow();
        Decision decision = approval.decide(plan);
        if (decision.isApproved()) {
            return Optional.empty();
        }
        if (decision.isRejected()) {
            Runnable cleaning = objects.leftovers(Optional.empty(), name -> true);
            ledger.heldBy(Optional.empty());
            ledger.save();
            cleaning.run();
        }
        UnitResult.Builder answer = UnitResult.builder(
                        decision.isRejected() ? UnitStatus.REJECTED : UnitStatus.AWAITING_APPROVAL)
                .plan(plan)
                .message(decision.reason())
                .diagnostics(result.diagnostics());
        result.revision().ifPresent(answer::revision);
        return Optional.of(answer.build());
    }

    /** No status will tell of it, since that is about the inputs as they are now. */
    private void recordOvertaken(JobName job, UnitResult result) {
        String message = "Job " + job + ", for inputs that have changed since, ended as " + result;
        pass.event(
                result.failure().isPresent()
                        ? Outcome.failed("JobOvertaken", message)
                        : Outcome.progressing("JobOvertaken", message));
    }

    private UnitResult create(Supplier<Ledger.Entry> entry) {
        JobSlots slots = settings.slots();
        if (!slots.reserve(objects.uid(), objects::countUnfinishedJobs, pass.now())) {
            return running(Outcome.progressing(
                    "JobQueued", "It waits for its turn, since at most " + slots.limit() + " Jobs run at once."));
        }
        try {
            Ledger.Entry entered = entry.get();
            objects.create(entered.manifest());
            return running(Outcome.progressing("Progressing", "Job " + entered.job() + " is starting."));
        } finally {
            slots.release(objects.uid());
        }
    }

    private UnitResult running(Outcome outcome) {
        progress = outcome;
        return UnitResult.builder(UnitStatus.RUNNING)
                .message(outcome.message())
                .retryAfter(settings.poll())
                .build();
    }

    static Optional<JobException> unsavedState(Ledger ledger, JobObjects objects) {
        return ledger.unsavedBy()
                .filter(job -> objects.exists(job.unsavedState()))
                .map(job -> new JobException(
                        "StateNotSaved",
                        ("Job %s applied changes that Terraform could not write to the backend. The state is in the"
                                        + " Secrets %s-N: join their key chunk, gunzip it, push it with 'terraform state"
                                        + " push', and delete them. Planning without it would create those resources twice.")
                                .formatted(job, job.unsavedState().name())));
    }
}

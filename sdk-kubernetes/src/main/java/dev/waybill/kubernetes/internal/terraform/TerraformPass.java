package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.job.Handover;
import dev.waybill.kubernetes.internal.job.JobRuns;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.PublishedOutputs;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.TerraformManifest;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitRequest;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One pass over a valid object: runs its unit if something has changed or a timer has run out, and then reports. */
final class TerraformPass {
    private static final String REQUESTED_AT = "reconcile.fluxcd.io/requestedAt";
    private static final String BACKEND_CHANGE = "waybill.dev/backend-change";
    private static final Outcome RUNNING = Outcome.progressing("Progressing", "Terraform is running.");
    private static final Outcome STATE_NOT_FOUND = Outcome.failed(
            "StateNotFound",
            "Another controller has applied this object, but the state has nothing to destroy; check the backend.");
    static final String SETTLED = "settledInputs";
    private static final String SETTLED_UNASKED = "settledInputsUnasked";

    private final Pass pass;
    private final TerraformManifest manifest;
    private final ReconcilePolicy policy;
    private final Dialect dialect;
    private final TerraformSettings settings;
    private final CliEngine engine;
    private final Map<String, Attempt> attempts;
    private final Takeover takeover;
    private final TeardownCopies copies;
    private final KeptSource keptSource;

    TerraformPass(
            Pass pass,
            TerraformManifest manifest,
            Dialect dialect,
            TerraformSettings settings,
            CliEngine engine,
            Map<String, Attempt> attempts) {
        this.pass = pass;
        this.manifest = manifest;
        this.dialect = dialect;
        this.settings = settings;
        this.engine = engine;
        this.attempts = attempts;
        policy = manifest.policy();
        takeover = new Takeover(pass);
        copies = new TeardownCopies(pass);
        keptSource = new KeptSource(pass, settings.directory());
    }

    Outcome toward(UnitRequest request) {
        Source source;
        Optional<String> revision;
        try {
            source = dialect.source(pass, manifest.source());
            revision = dialect.followsSource() ? source.revision() : Optional.empty();
        } catch (WaybillException e) {
            return (request.isDestroy() ? keptSource.find() : Optional.<Source>empty())
                    .map(kept -> toward(request, kept, Optional.empty()))
                    .orElse(Outcome.failed("ArtifactFailed", String.valueOf(e.getMessage()))
                            .after(settings.pollSources()));
        }
        return toward(request, source, revision);
    }

    private Outcome toward(UnitRequest request, Source source, Optional<String> revision) {
        List<Value> versions = versionsOfNeighbours();
        String inputs =
                digestOfInputs(revision, versions, pass.annotation(REQUESTED_AT).orElse(""));
        String unasked = digestOfInputs(revision, versions, "");
        Optional<Attempt> previous = Optional.ofNullable(attempts.get(manifest.id()));
        Optional<Attempt> last = previous.filter(attempt -> attempt.inputs().equals(inputs));
        if (last.isPresent() && !isDue(last.get())) {
            return report(last.get(), request, unasked);
        }
        if (last.isEmpty() && willBeDestroyed(request)) {
            copies.keep(false);
        }
        Optional<Outcome> settled = StatusReport.readiness(pass.object())
                .filter(ready -> pass.state().find(SETTLED).equals(Optional.of(Value.of(inputs))));
        if (settled.isPresent() && policy.interval().isEmpty()) {
            // It runs only when it changes, and a restart of the controller is no change.
            return settled.get();
        }
        Optional<Outcome> unsettled = settings.inJobs()
                ? Handover.obstacleToJobs(pass, settings.engineDirectory(HasMetadata.getGroup(dialect.type())))
                : Handover.obstacleToProcess(pass);
        if (unsettled.isPresent()) {
            return unsettled.get().after(settings.pollSources());
        }
        if (!request.isDestroy() && last.filter(Attempt::isRunning).isEmpty()) {
            Optional<Outcome> obstacle = new Dependencies(
                            pass, ResourceType.of(dialect.type()), settings.allowsCrossNamespace())
                    .obstacleToRunning(request, revision);
            if (obstacle.isPresent()) {
                return obstacle.get().after(settings.pollSources());
            }
        }
        if (last.isEmpty() && settled.isEmpty()) {
            takeover.beginRun();
            revision.ifPresent(attempted -> pass.status("lastAttemptedRevision", attempted));
            pass.status(
                    "plan",
                    pass.object()
                            .find("status.plan")
                            .map(plan -> plan.without("pending"))
                            .orElse(null));
            pass.report(RUNNING);
        }
        // Only the reference that the unit passes has what scmAuthMethods gives for its address.
        ManifestLookup lookup = pass.neighbours()
                .lookup(
                        reference ->
                                noting(dialect.followsSource() ? source : dialect.source(pass, reference), request),
                        dialect::defaultBackend,
                        settings.allowsCrossNamespace());
        Unit unit = manifest.unit(engine, request.isDestroy() ? copies.behind(lookup) : lookup);
        Approval approval = takeover.guarding(request.approval());
        Optional<JobRuns> jobs = settings.jobs().map(shared -> new JobRuns(pass, shared));
        Attempt attempt = Attempt.step(
                jobs.map(runs -> runs.unit(unit, inputs)).orElse(unit),
                request.withApproval(dialect.approval(
                                pass, jobs.map(runs -> runs.guarding(approval)).orElse(approval)))
                        .withTimeout(settings.runTimeout()),
                inputs,
                previous,
                pass::now);
        attempts.put(manifest.id(), attempt);
        new StatusReport(pass, dialect, attempt)
                .noteTimes(pass.state().find(SETTLED_UNASKED).equals(Optional.of(Value.of(unasked))));
        // What was deleted during the run is still needed.
        if (attempt.result().succeeded() && willBeDestroyed(request) && versions.equals(versionsOfNeighbours())) {
            copies.keep(true);
        }
        if (attempt.isRunning()) {
            // A check for drift or a retry leaves the last verdict standing, as it does when it runs in this process.
            Outcome outcome = jobs.orElseThrow()
                    .news()
                    .or(() -> attempt.before().map(ended -> report(ended, request, unasked)))
                    .or(() -> settled)
                    .orElse(jobs.get().progress());
            return outcome.after(attempt.result().retryAfter().orElseThrow());
        }
        return report(attempt, request, unasked);
    }

    private boolean willBeDestroyed(UnitRequest request) {
        return !request.isDestroy() && policy.onDeletion().isPresent();
    }

    /** A failure does not say which revision it met, and the source may be gone before the destroy. */
    private Source noting(Source live, UnitRequest request) {
        Source source = request.isDestroy()
                ? keptSource.behind(live)
                : willBeDestroyed(request) ? keptSource.following(live) : live;
        return target -> {
            String revision = source.checkOut(target);
            pass.status("lastAttemptedRevision", revision);
            return revision;
        };
    }

    private boolean isDue(Attempt last) {
        return last.isRunning()
                || last.next(policy).filter(time -> !time.isAfter(pass.now())).isPresent()
                || dialect.isAnswered(pass, last.result());
    }

    /** Done on every pass, so that an output object which someone removes comes back without a run. */
    private Outcome report(Attempt attempt, UnitRequest request, String unasked) {
        if (Thread.currentThread().isInterrupted()) {
            return Outcome.progressing("Progressing", "The controller is stopping.");
        }
        Optional<Duration> timer = attempt.next(policy).map(time -> Duration.between(pass.now(), time));
        if (request.isDestroy() && takeover.missesItsState(attempt.result())) {
            return soonest(STATE_NOT_FOUND, timer);
        }
        if (attempt.result().succeeded()) {
            takeover.end();
        }
        Outcome outcome = new StatusReport(pass, dialect, attempt).write(policy);
        pass.annotation(REQUESTED_AT).ifPresent(time -> pass.status("lastHandledReconcileAt", time));
        dialect.offer(pass, attempt.result());
        try {
            if (!request.isDestroy()) {
                outcome = outcome.adding(publish(attempt));
            }
        } catch (WaybillException e) {
            return Outcome.failed("OutputsWritingFailed", String.valueOf(e.getMessage()))
                    .after(settings.pollSources());
        }
        if (outcome.isReady()) {
            pass.saveState(pass.state().with(SETTLED, attempt.inputs()).with(SETTLED_UNASKED, unasked));
        }
        return soonest(outcome, timer);
    }

    /** Returns what there is to say of outputs that were left out, if any. */
    private String publish(Attempt attempt) {
        if (attempt.result().succeeded()) {
            OutputObjects.writeToStatus(pass, attempt.outputs());
        }
        Optional<PublishedOutputs> published = manifest.publish(attempt.outputs());
        if (published.isPresent()) {
            return OutputObjects.write(pass.neighbours(), published.get());
        }
        if (attempt.result().succeeded()
                && attempt.result().plan().filter(Plan::isDestroy).isEmpty()) {
            dialect.outputsObject(pass).ifPresent(object -> OutputObjects.empty(pass.neighbours(), object));
        }
        return "";
    }

    private Outcome soonest(Outcome outcome, Optional<Duration> timer) {
        Optional<Duration> poll = Optional.of(settings.pollSources()).filter(every -> dialect.followsSource());
        return Stream.concat(timer.stream(), poll.stream())
                .min(Comparator.naturalOrder())
                .map(pause -> outcome.after(pause.isNegative() ? Duration.ZERO : pause))
                .orElse(outcome);
    }

    /** It is stored in an annotation, so a Secret counts by its version and never by its content. */
    private String digestOfInputs(Optional<String> revision, List<Value> versions, String requestedAt) {
        List<Object> inputs = new ArrayList<>(List.of(
                pass.object().get("metadata.uid"),
                pass.generation(),
                pass.object().has("metadata.deletionTimestamp"),
                requestedAt,
                pass.annotation(BACKEND_CHANGE).orElse(""),
                revision.orElse("")));
        inputs.addAll(versions);
        return Digests.sha256Hex(Value.of(inputs).toJson());
    }

    private List<Value> versionsOfNeighbours() {
        return Stream.concat(
                        manifest.secretNames().stream().map(name -> versionOf(ResourceType.SECRET, name)),
                        manifest.configMapNames().stream().map(name -> versionOf(ResourceType.CONFIG_MAP, name)))
                .toList();
    }

    private Value versionOf(ResourceType type, String name) {
        return pass.neighbours()
                .find(type, name)
                .map(object -> object.get("metadata.resourceVersion"))
                .orElse(Value.NULL);
    }
}

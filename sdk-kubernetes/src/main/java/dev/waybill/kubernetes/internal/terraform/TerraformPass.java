package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.TerraformManifest;
import dev.waybill.terraform.UnitRequest;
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
    private static final String HAS_RUN = "hasRun";
    private static final String SETTLED = "settledInputs";

    private final Pass pass;
    private final TerraformManifest manifest;
    private final ReconcilePolicy policy;
    private final Dialect dialect;
    private final TerraformSettings settings;
    private final CliEngine engine;
    private final Map<String, Attempt> attempts;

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
    }

    /** Whether this controller, or by the status upstream's, may have made resources for the object. */
    static boolean hasEverRun(Pass pass) {
        return pass.state().has(HAS_RUN)
                || pass.object().has("status.lastAttemptedRevision")
                || pass.object().has("status.lastGeneration");
    }

    Outcome toward(UnitRequest request) {
        Source source;
        Optional<String> revision;
        try {
            source = dialect.source(pass, manifest.source());
            revision = dialect.followsSource() ? source.revision() : Optional.empty();
        } catch (WaybillException e) {
            return Outcome.failed("ArtifactFailed", String.valueOf(e.getMessage()))
                    .after(settings.pollSources());
        }
        String inputs = digestOfInputs(revision);
        Optional<Attempt> previous = Optional.ofNullable(attempts.get(manifest.id()));
        Optional<Attempt> last = previous.filter(attempt -> attempt.inputs().equals(inputs));
        if (last.isPresent() && !isDue(last.get())) {
            return report(last.get(), request);
        }
        Optional<Outcome> settled = StatusReport.readiness(pass.object())
                .filter(ready -> pass.state().find(SETTLED).equals(Optional.of(Value.of(inputs))));
        if (settled.isPresent() && policy.interval().isEmpty()) {
            // It runs only when it changes, and a restart of the controller is no change.
            return settled.get();
        }
        if (!request.isDestroy()) {
            Optional<Outcome> obstacle =
                    new Dependencies(pass, ResourceType.of(dialect.type())).obstacleToRunning(request, revision);
            if (obstacle.isPresent()) {
                return obstacle.get().after(settings.pollSources());
            }
        }
        if (last.isEmpty() && settled.isEmpty()) {
            pass.saveState(pass.state().with(HAS_RUN, true));
            pass.status(
                    "plan",
                    pass.object()
                            .find("status.plan")
                            .map(plan -> plan.without("pending"))
                            .orElse(null));
            pass.report(RUNNING);
        }
        ManifestLookup lookup = pass.neighbours().lookup(reference -> source, dialect::defaultBackend);
        Attempt attempt = Attempt.step(
                manifest.unit(engine, lookup),
                request.withApproval(dialect.approval(pass, request.approval())).withTimeout(settings.runTimeout()),
                inputs,
                previous,
                pass::now);
        attempts.put(manifest.id(), attempt);
        return report(attempt, request);
    }

    private boolean isDue(Attempt last) {
        return last.next(policy).filter(time -> !time.isAfter(pass.now())).isPresent()
                || dialect.isAnswered(pass, last.result());
    }

    /** Done on every pass, so that an output object which someone removes comes back without a run. */
    private Outcome report(Attempt attempt, UnitRequest request) {
        if (Thread.currentThread().isInterrupted()) {
            return Outcome.progressing("Progressing", "The controller is stopping.");
        }
        Optional<Duration> timer = attempt.next(policy).map(time -> Duration.between(pass.now(), time));
        if (attempt.isRunning()) {
            return soonest(RUNNING, timer);
        }
        Outcome outcome = new StatusReport(pass, dialect, attempt).write(policy);
        pass.annotation(REQUESTED_AT).ifPresent(time -> pass.status("lastHandledReconcileAt", time));
        dialect.offer(pass, attempt.result());
        try {
            if (!request.isDestroy()) {
                manifest.publish(attempt.outputs())
                        .ifPresent(outputs -> OutputObjects.write(pass.neighbours(), outputs));
            }
        } catch (WaybillException e) {
            return Outcome.failed("OutputsWritingFailed", String.valueOf(e.getMessage()))
                    .after(settings.pollSources());
        }
        if (outcome.isReady()) {
            pass.saveState(pass.state().with(SETTLED, attempt.inputs()));
        }
        return soonest(outcome, timer);
    }

    private Outcome soonest(Outcome outcome, Optional<Duration> timer) {
        Optional<Duration> poll = Optional.of(settings.pollSources()).filter(every -> dialect.followsSource());
        return Stream.concat(timer.stream(), poll.stream())
                .min(Comparator.naturalOrder())
                .map(pause -> outcome.after(pause.isNegative() ? Duration.ZERO : pause))
                .orElse(outcome);
    }

    /** It is stored in an annotation, so a Secret counts by its version and never by its content. */
    private String digestOfInputs(Optional<String> revision) {
        List<Object> inputs = new ArrayList<>(List.of(
                pass.object().get("metadata.uid"),
                pass.generation(),
                pass.object().has("metadata.deletionTimestamp"),
                pass.annotation(REQUESTED_AT).orElse(""),
                pass.annotation(BACKEND_CHANGE).orElse(""),
                revision.orElse("")));
        manifest.secretNames().forEach(name -> inputs.add(versionOf(ResourceType.SECRET, name)));
        manifest.configMapNames().forEach(name -> inputs.add(versionOf(ResourceType.CONFIG_MAP, name)));
        return Digests.sha256Hex(Value.of(inputs).toJson());
    }

    private Value versionOf(ResourceType type, String name) {
        return pass.neighbours()
                .find(type, name)
                .map(object -> object.get("metadata.resourceVersion"))
                .orElse(Value.NULL);
    }
}

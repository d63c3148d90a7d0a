package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.cluster.Watched;
import dev.waybill.kubernetes.internal.job.JobRuns;
import dev.waybill.kubernetes.internal.pass.Kind;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.TerraformManifest;
import dev.waybill.terraform.internal.manifest.ManifestReader;
import dev.waybill.terraform.internal.manifest.ManifestSpec;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The life of a {@code Terraform} object of either dialect: suspension, runs and deletion. */
public final class TerraformKind implements Kind {
    private static final Outcome SUSPENDED =
            Outcome.waiting("Suspended", "Nothing is done, deletion included, while spec.suspend is true.");

    private static final Outcome RESOURCES_DESTROYED =
            Outcome.ready("ResourcesDestroyed", "Its resources are destroyed, and its empty state is kept.");
    private static final String DESTROYED = "destroyedUid";

    private final Dialect dialect;
    private final TerraformSettings settings;
    private final CliEngine engine;
    private final Gauges gauges;
    private final Map<String, Attempt> attempts = new ConcurrentHashMap<>();
    private final Map<String, String> warned = new ConcurrentHashMap<>();

    public TerraformKind(Dialect dialect, TerraformSettings settings, MeterRegistry meters) {
        this.dialect = dialect;
        this.settings = settings;
        gauges = new Gauges(meters, HasMetadata.getApiVersion(dialect.type()));
        engine = settings.newEngine(HasMetadata.getGroup(dialect.type()));
    }

    @Override
    public Class<? extends Watched> type() {
        return dialect.type();
    }

    @Override
    public Optional<String> family() {
        return dialect.family();
    }

    @Override
    public String finalizer() {
        return dialect.finalizer();
    }

    @Override
    public int workers() {
        return settings.workers();
    }

    @Override
    public Duration resync() {
        return Duration.ofMinutes(10);
    }

    @Override
    public Outcome reconcile(Pass pass) {
        Takeover takeover = new Takeover(pass);
        takeover.recognise(dialect);
        takeover.clearConditions();
        settings.jobs().ifPresent(jobs -> new JobRuns(pass, jobs).withdrawOutdated());
        if (isSuspended(pass)) {
            return SUSPENDED;
        }
        TerraformManifest manifest = accepted(pass);
        if (StatusReport.onlyDetectsDrift(pass.object()) && !StatusReport.reportsDrift(pass.object())) {
            return Outcome.waiting(
                    "PlanningDisabled",
                    "Nothing is planned while approvePlan is disable and disableDriftDetection is true.");
        }
        return step(pass, manifest).toward(manifest.policy().request());
    }

    @Override
    public Outcome delete(Pass pass) {
        Takeover takeover = new Takeover(pass);
        takeover.recognise(dialect);
        takeover.clearConditions();
        settings.jobs().ifPresent(jobs -> new JobRuns(pass, jobs).withdrawOutdated());
        if (isSuspended(pass)) {
            return SUSPENDED;
        }
        DependencyMarks marks = new DependencyMarks(pass, ResourceType.of(type()), settings.allowsCrossNamespace());
        Optional<Outcome> obstacle = new Dependencies(pass, ResourceType.of(type()), settings.allowsCrossNamespace())
                .obstacleToDeleting()
                .or(marks::obstacleToDeleting);
        if (obstacle.isPresent()) {
            // A dependant in another namespace is not watched.
            return obstacle.get().after(settings.pollSources());
        }
        Outcome outcome;
        if (pass.state().find(DESTROYED).equals(pass.object().find("metadata.uid"))) {
            outcome = RESOURCES_DESTROYED;
        } else if (!dialect.destroysOnDeletion(pass.object())) {
            outcome = Outcome.ready("ResourcesRetained", "Its resources and its state are kept.");
        } else if (!takeover.hasEverRun()) {
            outcome = Outcome.ready("NothingToDestroy", "Terraform never ran for this object.");
        } else {
            outcome = destroy(pass);
        }
        if (outcome.isReady()) {
            outcome = settings.jobs()
                    .flatMap(jobs -> new JobRuns(pass, jobs).remove())
                    .orElse(outcome);
        }
        if (outcome.isReady()) {
            dialect.outputsObject(pass).ifPresent(object -> pass.neighbours().delete(object.type(), object.name()));
            new TeardownCopies(pass).remove();
            new KeptSource(pass, settings.directory()).remove();
            new ReadablePlans(pass).remove();
            dialect.cleanUp(pass);
            marks.release();
            // A later object of this name must not inherit the held plan, or the memory of where the state was.
            engine.unit(pass.toString(), Source.of(FileSet.empty())).build().forget();
        }
        return outcome;
    }

    private Outcome destroy(Pass pass) {
        Outcome outcome;
        try {
            TerraformManifest manifest = accepted(pass);
            outcome = step(pass, manifest).toward(manifest.policy().onDeletion().orElseThrow());
        } catch (InvalidInputException e) {
            outcome = Outcome.failed("Invalid", String.valueOf(e.getMessage()));
        }
        if (outcome.isReady()) {
            // What it takes to destroy is removed next, so the destroy could not be repeated after a restart.
            pass.saveState(pass.state().with(DESTROYED, pass.object().get("metadata.uid")));
            return RESOURCES_DESTROYED;
        }
        // First, so that shortening a long message does not cut it off.
        String message = dialect.howToRetain() + "\n" + outcome.message();
        return new Outcome(outcome.status(), outcome.warning(), outcome.reason(), message, outcome.next());
    }

    /** Throws if a field is refused here. Each warning becomes an event, once for a generation. */
    private TerraformManifest accepted(Pass pass) {
        ManifestSpec spec = ManifestReader.read(pass.object());
        String generation = pass.object().get("metadata.uid").asString() + "/" + pass.generation();
        if (!generation.equals(warned.put(pass.toString(), generation))) {
            spec.findings.where(settings.inJobs()).stream()
                    .filter(finding -> !finding.isError())
                    .forEach(warning -> pass.event(
                            Outcome.failed("FieldIgnored", warning.summary() + ": " + warning.detail() + ".")));
        }
        spec.requireAcceptable(settings.inJobs(), settings.allowsCrossNamespace());
        return TerraformManifest.fromManifest(pass.object());
    }

    private TerraformPass step(Pass pass, TerraformManifest manifest) {
        return new TerraformPass(pass, manifest, dialect, settings, engine, attempts);
    }

    private static boolean isSuspended(Pass pass) {
        return pass.object().find("spec.suspend").equals(Optional.of(Value.of(true)));
    }

    @Override
    public void reported(Pass pass, Outcome outcome) {
        gauges.note(pass, outcome);
    }

    @Override
    public void forget(String namespace, String name) {
        gauges.forget(namespace, name);
        attempts.remove(namespace + "/" + name);
        warned.remove(namespace + "/" + name);
    }

    @Override
    public void close() {
        gauges.close();
        engine.close();
    }
}

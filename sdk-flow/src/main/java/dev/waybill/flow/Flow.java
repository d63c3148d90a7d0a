package dev.waybill.flow;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.Durations;
import dev.waybill.flow.internal.engine.Engine;
import dev.waybill.flow.internal.engine.Pace;
import dev.waybill.flow.internal.engine.RootSource;
import dev.waybill.flow.internal.engine.Secrets;
import dev.waybill.flow.internal.engine.Tracing;
import dev.waybill.flow.internal.runners.WatchingRunner;
import dev.waybill.flow.internal.steps.Settings;
import dev.waybill.flow.internal.steps.Stepper;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.StateStore;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.WorkId;
import dev.waybill.schema.RequestSchema;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ModulePipeline;
import io.micrometer.observation.ObservationRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes the requests of one Promise all the way: runs their pipelines, schedules the files, checks them with a plan,
 * commits them, follows the run and returns each request's own outputs.
 *
 * <pre>{@code
 * Flow flow = Flow.builder("database")
 *         .pipeline("configure", pipeline)
 *         .dispatcher(dispatcher)
 *         .runner(Runner.workspaces(tfe, "acme"))
 *         .build();
 * RequestStatus status = flow.apply(request);
 * }</pre>
 *
 * <p>A failure is a status, and every call is safe to repeat. Thread-safe. Share one for each Promise, because requests
 * that wait together share their plans, pushes and polls. It has nothing to close, and closes nothing that it is given.
 *
 * @since 0.2
 */
public final class Flow {
    private final Settings settings;
    private final Stepper stepper;
    private final Sleeper sleeper;

    private Flow(Settings settings, Sleeper sleeper) {
        this.settings = settings;
        this.stepper = new Stepper(settings);
        this.sleeper = sleeper;
    }

    /** Starts the flow of the Promise with this name. It needs a pipeline, a dispatcher and a runner. */
    public static Builder builder(String promise) {
        SameRelease.require();
        return new Builder(promise);
    }

    /** The Promise's name. */
    public String promise() {
        return settings.promise();
    }

    /** Creates or updates what the request asks for. It blocks as {@link #run} does. */
    public RequestStatus apply(Resource request) {
        return run(Intent.apply(request));
    }

    /** Plans what {@link #apply} would change, and commits nothing. It blocks as {@link #run} does. */
    public RequestStatus preview(Resource request) {
        return run(Intent.preview(request));
    }

    /** Removes the request's files and destroys its resources. It blocks as {@link #run} does. */
    public RequestStatus delete(Resource request) {
        return run(Intent.delete(request));
    }

    /**
     * Takes steps until the phase is final, or is {@link RequestPhase#AWAITING_APPROVAL} or {@link
     * RequestPhase#BLOCKED}, which only someone else can end. If the thread is interrupted it returns the latest status,
     * with the thread's flag set. Carry on from any of these with {@link Intent#resuming}.
     */
    public RequestStatus run(Intent intent) {
        RequestStatus status = stepper.step(intent, /* blocking= */ true);
        while ((isUnderWay(status.phase()) || stepper.awaitsStore(status))
                && pause(status.retryAfter().orElseThrow())) {
            status = stepper.step(intent.resuming(status), /* blocking= */ true);
        }
        return status;
    }

    /**
     * Advances the request without waiting for a plan, a push, a run or a person. While the status has a {@link
     * RequestStatus#retryAfter()}, save its checkpoint and call again with it after that time, from any process.
     *
     * <p>Take one step at a time for a request. A step commits only what an earlier step's checkpoint describes, and
     * only if nobody has changed the request in the store since then.
     *
     * @throws InvalidInputException only if the checkpoint is not one of this request, or is from a newer Waybill
     */
    public RequestStatus step(Intent intent) {
        return stepper.step(intent, /* blocking= */ false);
    }

    /** Has the next step in each root look at its run at once, as when a notification says that one has changed. */
    public void wake() {
        stepper.wake();
    }

    @Override
    public String toString() {
        return "Flow of " + promise();
    }

    private static boolean isUnderWay(RequestPhase phase) {
        return !phase.isFinal() && !phase.equals(RequestPhase.AWAITING_APPROVAL) && !phase.equals(RequestPhase.BLOCKED);
    }

    private boolean pause(Duration duration) {
        try {
            sleeper.sleep(duration);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !Thread.currentThread().isInterrupted();
    }

    /** Describes a flow. Each setter throws {@link InvalidInputException} for a bad value. Not thread-safe. */
    public static final class Builder {
        private final String promise;
        private final Map<String, Pipeline> pipelines = new LinkedHashMap<>();
        private @Nullable Dispatcher dispatcher;
        private @Nullable Runner runner;
        private @Nullable RequestSchema schema;
        private boolean check = true;
        private @Nullable Approval approval;
        private @Nullable SecretLookup secrets;
        private DeliveryOptions deliveryOptions = DeliveryOptions.defaults();
        private Duration timeout = Duration.ofHours(1);
        private Duration pollInterval = Duration.ofSeconds(2);
        private ObservationRegistry observations = ObservationRegistry.NOOP;
        private Clock clock = Clock.systemUTC();
        private Sleeper sleeper = Sleeper.system();

        private Builder(String promise) {
            this.promise = WorkId.staticDependencies(promise).promise();
        }

        /**
         * Adds a pipeline, which runs in this process, on the calling thread, after those added before it. Its name is
         * stored with its files, so keep it for as long as any request exists.
         */
        public Builder pipeline(String name, Pipeline pipeline) {
            WorkId id = WorkId.dependency(promise, name);
            if (pipelines.putIfAbsent(name, requireNonNull(pipeline, "pipeline")) != null) {
                throw new InvalidInputException("The pipeline " + id + " is added twice. Give each its own name.");
            }
            return this;
        }

        /**
         * Fills in each request's defaults, and refuses one that an API server would. Immutable fields are compared with
         * the version last committed, which the flow knows from the checkpoint alone. A deletion is never refused for this.
         */
        public Builder schema(RequestSchema schema) {
            this.schema = requireNonNull(schema, "schema");
            return this;
        }

        /** The destinations and their stores. */
        public Builder dispatcher(Dispatcher dispatcher) {
            this.dispatcher = requireNonNull(dispatcher, "dispatcher");
            return this;
        }

        /** What runs Terraform. */
        public Builder runner(Runner runner) {
            this.runner = requireNonNull(runner, "runner");
            return this;
        }

        /** Whether a change is planned before it is committed; by default it is. Without that, a bad one breaks its root. */
        public Builder check(boolean check) {
            this.check = check;
            return this;
        }

        /**
         * Decides about each request's own changes before they are committed, and lets the flow confirm a run that
         * holds only approved changes. A change that could not be planned always waits for a person. By default nothing
         * is asked, and a watching workspace that does not apply by itself waits for a person.
         */
        public Builder approval(Approval approval) {
            this.approval = requireNonNull(approval, "approval");
            return this;
        }

        /** Resolves the references of {@link ModulePipeline.Builder#secretInput}. Without it, a request with one is refused. */
        public Builder secrets(SecretLookup lookup) {
            this.secrets = requireNonNull(lookup, "lookup");
            return this;
        }

        /** The choices of each delivery and withdrawal. By default a request is refused rather than moved. */
        public Builder deliveryOptions(DeliveryOptions options) {
            this.deliveryOptions = requireNonNull(options, "options");
            return this;
        }

        /** How long a request may take, apart from waiting for a person or a broken root, and counted anew after a restart; one hour by default. */
        public Builder timeout(Duration timeout) {
            this.timeout = Durations.positive("The timeout", timeout);
            return this;
        }

        /** The time between looks at a run, from which the flow's other pauses follow; two seconds by default. */
        public Builder pollInterval(Duration pollInterval) {
            this.pollInterval = Durations.positive("The poll interval", pollInterval);
            return this;
        }

        /** Where metrics and spans go. All the steps of one call are one trace, whichever processes take them. */
        public Builder observationRegistry(ObservationRegistry registry) {
            this.observations = requireNonNull(registry, "registry");
            return this;
        }

        /** The clock for the timeout and the pauses. */
        public Builder clock(Clock clock) {
            this.clock = requireNonNull(clock, "clock");
            return this;
        }

        /** Makes the pauses of the calls that block. */
        public Builder sleeper(Sleeper sleeper) {
            this.sleeper = requireNonNull(sleeper, "sleeper");
            return this;
        }

        /** Makes the flow, without contacting anything. The builder can be used again. */
        public Flow build() {
            if (pipelines.isEmpty() || dispatcher == null || runner == null) {
                String missing = pipelines.isEmpty() ? "pipeline" : dispatcher == null ? "dispatcher" : "runner";
                throw new InvalidInputException(
                        "The flow of " + promise + " has no " + missing
                                + ". Call pipeline(...), dispatcher(...) and runner(...), with Runner.none() if nothing is run.");
            }
            for (StateStore store : dispatcher.stores()) {
                if (runner instanceof WatchingRunner && !(store instanceof GitStateStore)) {
                    throw new InvalidInputException(
                            "The flow of " + promise + " follows workspaces that watch Git, and none can watch " + store
                                    + ". Use Runner.workspacePerRequest, Runner.cli or Runner.none, or a Git store.");
                }
            }
            Engine engine = new Engine(
                    runner,
                    runner instanceof WatchingRunner ? RootSource.Need.REACH : RootSource.Need.EVERYTHING,
                    new Secrets(secrets),
                    new Pace(clock, pollInterval, timeout),
                    new Tracing(observations, promise));
            return new Flow(
                    new Settings(
                            promise,
                            new LinkedHashMap<>(pipelines),
                            dispatcher,
                            deliveryOptions,
                            engine,
                            check,
                            Optional.ofNullable(approval),
                            Optional.ofNullable(schema)),
                    sleeper);
        }
    }
}

package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.internal.reconcile.ReconcileDriver;
import dev.waybill.terraform.internal.reconcile.ReconcileEntry;
import dev.waybill.terraform.internal.reconcile.ReconcileSchedule;
import dev.waybill.terraform.internal.reconcile.Snapshot;
import dev.waybill.terraform.internal.reconcile.UnitPolicy;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Keeps the units of a graph in line with their configuration, for as long as a service runs.
 *
 * <pre>{@code
 * Reconciler reconciler = Reconciler.builder(graph, name -> policy)
 *         .listener(status -> log.info("{}", status))
 *         .build();
 * reconciler.start();
 * }</pre>
 *
 * <p>A unit runs at first, at its interval, to retry a failure, and when it is woken: by a new revision of its source,
 * by changed outputs of a dependency, or by a call here. It waits until its dependencies are ready, and never has two
 * attempts at once. Up to the graph's {@linkplain UnitGraph#parallelism() parallelism} run together.
 *
 * <p>Thread-safe. Commands return at once and may come before {@link #start}; one that names an unknown unit throws
 * {@link InvalidInputException}. Nothing is stored: after a restart every unit runs again, and finds nothing to do if
 * nothing has changed.
 */
public final class Reconciler implements AutoCloseable {
    private final ReconcileSchedule schedule = new ReconcileSchedule();
    private final Clock clock;
    private final ReconcileDriver driver;

    private Reconciler(Builder builder) {
        clock = builder.clock;
        driver = new ReconcileDriver(schedule, clock, builder.sink, builder.listener);
        update(builder.graph, builder.policyFor);
    }

    /** Starts a reconciler that gives each unit the policy for its name. */
    public static Builder builder(UnitGraph graph, Function<String, ReconcilePolicy> policyFor) {
        SameRelease.require();
        return new Builder(graph, policyFor);
    }

    /** Reconciles in the background, on threads that keep the JVM alive, until {@link #close}. Call it once. */
    public void start() {
        driver.start();
    }

    /**
     * Runs what is due now, and what that wakes, then returns how each unit ended. It is for a job that runs once,
     * or a caller with a timer of its own, in place of {@link #start}. Failures are in the statuses, and their retries
     * are left to a later call.
     *
     * @throws dev.waybill.core.WaybillException if interrupted, once the running units have stopped; the thread's
     *     interrupt flag stays set
     */
    public List<ReconcileStatus> runDue() {
        Instant start = clock.instant();
        driver.runDue(start);
        // As of the start, so that a timer which ran out meanwhile does not hide an outcome behind "pending".
        return statusesAt(start);
    }

    /** Where one unit stands. */
    public ReconcileStatus status(String unit) {
        return new ReconcileStatus(driver.read(() -> schedule.status(schedule.entry(unit), clock.instant())));
    }

    /** Where every unit stands at one moment, in the graph's order. */
    public List<ReconcileStatus> statuses() {
        return statusesAt(clock.instant());
    }

    /** Wakes a unit, even a stalled one. If it is running, one more attempt follows. */
    public void reconcileNow(String unit) {
        command(unit, (entry, now) -> entry.wake("asked for", now));
    }

    /**
     * Approves the plan that a unit is holding, and wakes the unit. If the plan has become void by then, the new one is
     * held in its turn. The approval serves once.
     *
     * @throws InvalidInputException unless this is the unit's {@link ReconcileStatus#pendingPlanId()}
     */
    public void approve(String unit, String planId) {
        command(unit, (entry, now) -> {
            Optional<String> pending = schedule.status(entry, now).pendingPlanId();
            if (!pending.equals(Optional.of(planId))) {
                throw new InvalidInputException(
                        "Unit " + Text.quote(unit) + " is not holding plan " + Text.quote(planId)
                                + pending.map(id -> "; review " + id + ", which it holds now")
                                        .orElse(", or any other"));
            }
            entry.approve(planId, now);
        });
    }

    /** Starts nothing more for a unit, deletion included. An attempt under way runs to its end. */
    public void suspend(String unit) {
        command(unit, (entry, now) -> entry.suspend());
    }

    /** Undoes {@link #suspend}, and wakes the unit. */
    public void resume(String unit) {
        command(unit, ReconcileEntry::resume);
    }

    /** Replaces one unit's policy, and wakes it. Its outputs stay until new ones replace them. */
    public void update(String unit, ReconcilePolicy policy) {
        requireNonNull(policy, "policy");
        command(unit, (entry, now) -> entry.adopt(policy.inFull(), now));
    }

    /**
     * Replaces the graph and every policy in one step. A unit keeps its status by name, and is woken if its {@link Unit}
     * or policy is another object or its edges changed. One that is no longer there is forgotten, with its resources and
     * its outputs in the sink left alone. A deleted unit stays deleted until it has been left out of a graph.
     */
    public void update(UnitGraph graph, Function<String, ReconcilePolicy> policyFor) {
        Map<String, UnitPolicy> policies = new LinkedHashMap<>();
        for (String name : graph.order()) {
            ReconcilePolicy policy = policyFor.apply(name);
            if (policy == null) {
                throw new InvalidInputException(
                        "Unit " + Text.quote(name) + " has no reconcile policy; give every unit one");
            }
            policies.put(name, policy.inFull());
        }
        driver.command(() -> schedule.replace(graph.wiring, policies, clock.instant()));
    }

    /**
     * Stops reconciling a unit and, once its dependants have been deleted, destroys its resources if its policy {@linkplain
     * ReconcilePolicy.Builder#destroyOnDeletion says so}. The dependants are not deleted for it. It cannot be undone,
     * but until it ends the policy can be changed to retain. The destroy waits while the graph has a deleted dependant that
     * retained its resources, unless that gave up a destroy which had failed.
     */
    public void delete(String unit) {
        command(unit, ReconcileEntry::delete);
    }

    /** {@linkplain #delete Deletes} every unit, each after its dependants. */
    public void deleteAll() {
        driver.command(() -> schedule.entries().forEach(entry -> entry.delete(clock.instant())));
    }

    /**
     * Interrupts the running units once, and waits until they have stopped, which lets Terraform save its state and
     * release its lock. After the graph's {@linkplain UnitGraph.Builder#stopTimeout stop timeout} it logs a warning and
     * returns. Nothing is destroyed, and the statuses stay readable.
     */
    @Override
    public void close() {
        driver.close();
    }

    private List<ReconcileStatus> statusesAt(Instant now) {
        return driver.read(() -> schedule.entries().stream()
                .map(entry -> new ReconcileStatus(schedule.status(entry, now)))
                .toList());
    }

    private void command(String unit, BiConsumer<ReconcileEntry, Instant> command) {
        driver.command(() -> command.accept(schedule.entry(unit), clock.instant()));
    }

    /** Collects a reconciler's settings. Not thread-safe. */
    public static final class Builder {
        private final UnitGraph graph;
        private final Function<String, ReconcilePolicy> policyFor;
        private OutputSink sink = ReconcileDriver.NO_SINK;
        private Consumer<Snapshot> listener = status -> {};
        private Clock clock = Clock.systemUTC();

        private Builder(UnitGraph graph, Function<String, ReconcilePolicy> policyFor) {
            this.graph = requireNonNull(graph, "graph");
            this.policyFor = requireNonNull(policyFor, "policyFor");
        }

        /** Where outputs go; by default only to dependants and statuses. */
        public Builder sink(OutputSink sink) {
            this.sink = requireNonNull(sink, "sink");
            return this;
        }

        /**
         * Hears of each unit's status when it changes, one call at a time; a brief phase may be passed over. It may call
         * the reconciler, and should be quick, as nothing starts meanwhile. What it throws is logged.
         */
        public Builder listener(Consumer<ReconcileStatus> listener) {
            requireNonNull(listener, "listener");
            this.listener = status -> listener.accept(new ReconcileStatus(status));
            return this;
        }

        /** The clock for intervals and retries. A test can move its own, and then call {@link Reconciler#runDue}. */
        public Builder clock(Clock clock) {
            this.clock = requireNonNull(clock, "clock");
            return this;
        }

        /** Makes the reconciler, which runs nothing yet. */
        public Reconciler build() {
            return new Reconciler(this);
        }
    }
}

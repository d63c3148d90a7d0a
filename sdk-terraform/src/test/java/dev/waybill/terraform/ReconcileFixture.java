package dev.waybill.terraform;

import dev.waybill.core.Source;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Units that keep their state in memory, a clock that moves when told, and a record of what happened. */
final class ReconcileFixture {
    static final UnitRequest APPLY = UnitRequest.apply(Approval.automatic());
    static final UnitRequest DESTROY = UnitRequest.destroy(Approval.automatic());
    static final Duration MINUTE = Duration.ofMinutes(1);

    final Repository repository = new Repository();
    final Map<String, Outputs> sunk = new ConcurrentHashMap<>();
    volatile boolean sinkIsDown;

    final List<String> log = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");

    MemoryUnit unit(String name) {
        return new MemoryUnit(name);
    }

    Reconciler.Builder reconciler(UnitGraph graph, Function<String, ReconcilePolicy> policyFor) {
        return Reconciler.builder(graph, policyFor).clock(new MovedClock()).sink(new OutputSink() {
            @Override
            public void write(String unit, Outputs outputs) {
                if (sinkIsDown) {
                    throw new IllegalStateException("vault sealed");
                }
                sunk.put(unit, outputs);
            }

            @Override
            public void remove(String unit) {
                sunk.remove(unit);
            }
        });
    }

    Instant now() {
        return now;
    }

    void advance(Duration time) {
        now = now.plus(time);
    }

    /** Moves the clock, runs what is due, and returns what the units did meanwhile, such as "network applied". */
    List<String> after(Duration time, Reconciler reconciler) {
        advance(time);
        log.clear();
        reconciler.runDue();
        return new ArrayList<>(log);
    }

    List<String> run(Reconciler reconciler) {
        return after(Duration.ZERO, reconciler);
    }

    static final class Repository implements Source {
        final AtomicInteger questions = new AtomicInteger();
        volatile String head = "r1";
        volatile boolean isDown;

        @Override
        public String checkOut(Target target) {
            return head;
        }

        @Override
        public Optional<String> revision() {
            questions.incrementAndGet();
            if (isDown) {
                throw new UnitException("no route");
            }
            return Optional.of(head);
        }
    }

    /** Wants its state to be its configuration followed by its input {@code id}, and outputs that as {@code id}. */
    final class MemoryUnit implements Unit {
        volatile String configuration = "v1";
        volatile String state = "";
        volatile boolean isBroken;
        volatile Runnable onRun = () -> {};
        volatile UnitRequest lastRequest;

        private final String name;

        private MemoryUnit(String name) {
            this.name = name;
        }

        @Override
        public UnitResult run(UnitRequest request) {
            lastRequest = request;
            String revision = repository.head;
            String input = request.inputs().isEmpty()
                    ? ""
                    : "+" + request.inputs().reveal("id").asString();
            String wanted = request.isDestroy() ? "" : configuration + input;
            onRun.run();
            if (isBroken) {
                log.add(name + " failed");
                throw new UnitException("backend unreachable");
            }
            Plan plan = Plan.builder("plan:" + state + ">" + wanted)
                    .hasChanges(!wanted.equals(state))
                    .build();
            UnitStatus status = decide(request, plan);
            if (status.equals(UnitStatus.APPLIED)) {
                state = wanted;
            }
            log.add(name + " " + (request.isDestroy() && status.equals(UnitStatus.APPLIED) ? "destroyed" : status));
            return UnitResult.builder(status)
                    .plan(plan)
                    .revision(revision)
                    .outputs(outputs())
                    .build();
        }

        @Override
        public Outputs outputs() {
            return state.isEmpty()
                    ? Outputs.empty()
                    : Outputs.of(Output.of("id", state), Output.sensitive("password", "hunter2"));
        }

        private static UnitStatus decide(UnitRequest request, Plan plan) {
            if (!plan.hasChanges()) {
                return UnitStatus.UNCHANGED;
            } else if (request.isPlanOnly()) {
                return UnitStatus.PLANNED;
            }
            Decision decision = request.approval().decide(plan);
            return decision.isApproved()
                    ? UnitStatus.APPLIED
                    : decision.isRejected() ? UnitStatus.REJECTED : UnitStatus.AWAITING_APPROVAL;
        }
    }

    private final class MovedClock extends Clock {
        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    }
}

package dev.waybill.tfe.internal.follow;

import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.runs.ApplyPhase;
import dev.waybill.tfe.runs.PlanPhase;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunStatus;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run as one poll found it. A phase that the server left out is read when it is first needed. */
final class PolledRun {
    /** A server that calls a run confirmable here is wrong: there is no finished plan, or it is being applied. */
    private static final Set<RunStatus> AT_WORK = Set.of(
            RunStatus.PENDING, RunStatus.PLAN_QUEUED, RunStatus.PLANNING, RunStatus.APPLY_QUEUED, RunStatus.APPLYING);

    final Run run;
    private final TfeClient tfe;
    private @Nullable PlanPhase plan;
    private @Nullable ApplyPhase apply;

    PolledRun(TfeClient tfe, Run run) {
        this.tfe = tfe;
        this.run = run;
    }

    static boolean isConfirmable(Run run) {
        return run.actions().isConfirmable() && !run.status().isFinal() && !AT_WORK.contains(run.status());
    }

    /** When the run came to be where it is, as far as the server says. */
    static Optional<Instant> lastMoved(Run run) {
        return run.statusTimestamps().values().stream()
                .max(Comparator.naturalOrder())
                .or(run::updatedAt);
    }

    /** A server without plans of its own has one plan to a run. */
    String planId() {
        return run.plan().id().orElse(run.id());
    }

    Optional<PlanPhase> plan() {
        if (plan == null) {
            plan = Included.orRead(run.plan(), tfe.plans()::read).orElse(null);
        }
        return Optional.ofNullable(plan);
    }

    Optional<ApplyPhase> apply() {
        if (apply == null) {
            apply = Included.orRead(run.apply(), tfe.applies()::read).orElse(null);
        }
        return Optional.ofNullable(apply);
    }

    /** True if the run or its plan says so. */
    boolean hasChanges() {
        return run.hasChanges() || plan().filter(PolledRun::hasChanges).isPresent();
    }

    private static boolean hasChanges(PlanPhase plan) {
        return plan.hasChanges()
                || Stream.of(
                                plan.resourceAdditions(),
                                plan.resourceChanges(),
                                plan.resourceDestructions(),
                                plan.resourceImports())
                        .anyMatch(count -> count.orElse(0) > 0);
    }
}

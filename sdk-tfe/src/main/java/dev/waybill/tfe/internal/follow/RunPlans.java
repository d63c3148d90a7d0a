package dev.waybill.tfe.internal.follow;

import dev.waybill.core.Value;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.PlanSummary;
import dev.waybill.terraform.internal.output.TerraformJson;
import dev.waybill.tfe.ForbiddenException;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.UnauthorizedException;
import dev.waybill.tfe.runs.Run;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Turns a run's plan into the engine-neutral {@link Plan}, under the server's id for it. The latest detailed plans are
 * remembered, so that polling a held run stays one request. Thread-safe.
 */
public final class RunPlans {
    private static final int REMEMBERED = 256;

    private final TfeClient tfe;
    private final Map<String, Plan> remembered = new LinkedHashMap<>();

    public RunPlans(TfeClient tfe) {
        this.tfe = tfe;
    }

    /** Whether an approval would have anything to judge by. Without counts, "destroys nothing" would be a guess. */
    static boolean isDisclosed(Run run, Plan plan) {
        return !plan.changes().isEmpty()
                || !plan.outputChanges().isEmpty()
                || run.plan()
                        .value()
                        .flatMap(phase -> phase.resourceDestructions())
                        .isPresent();
    }

    /** The plan as far as it is known without another request. */
    Plan counted(Run run) {
        return recall(run).orElseGet(() -> withCounts(run).build());
    }

    /** The plan with its changes. Reading them takes admin rights; the log, open to all, at least names them. */
    Plan detailed(Run run, RunLogs logs) {
        return recall(run)
                .orElseGet(() -> remember(fromJson(run).orElseGet(() -> {
                    Plan.Builder plan = withCounts(run);
                    logs.ofPlan(run).changes().forEach(plan::change);
                    return plan.build();
                })));
    }

    private Optional<Plan> fromJson(Run run) {
        try {
            Value document =
                    tfe.api().get("/plans/{}/json-output", idOf(run)).send().json();
            return document.isNull()
                    ? Optional.empty()
                    : Optional.of(TerraformJson.storedPlan(document, idOf(run), run.isDestroy())
                            .hasChanges(run.hasChanges())
                            .build());
        } catch (NotFoundException | ForbiddenException | UnauthorizedException notForThisToken) {
            return Optional.empty();
        }
    }

    private static Plan.Builder withCounts(Run run) {
        Plan.Builder plan = Plan.builder(idOf(run)).destroy(run.isDestroy()).hasChanges(run.hasChanges());
        run.plan()
                .value()
                .filter(phase -> phase.resourceDestructions().isPresent())
                .ifPresent(phase -> plan.summary(PlanSummary.of(
                                phase.resourceAdditions().orElse(0),
                                phase.resourceChanges().orElse(0),
                                phase.resourceDestructions().orElse(0))
                        .withImported(phase.resourceImports().orElse(0))));
        return plan;
    }

    private static String idOf(Run run) {
        return run.plan().id().orElseThrow();
    }

    private synchronized Optional<Plan> recall(Run run) {
        return Optional.ofNullable(remembered.get(idOf(run)));
    }

    private synchronized Plan remember(Plan plan) {
        remembered.put(plan.id(), plan);
        if (remembered.size() > REMEMBERED) {
            remembered.remove(remembered.keySet().iterator().next());
        }
        return plan;
    }
}

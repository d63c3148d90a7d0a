package dev.waybill.tfe.internal.follow;

import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.PlanSummary;
import dev.waybill.terraform.internal.output.TerraformJson;
import dev.waybill.tfe.TfeClient;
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
    static boolean isDisclosed(PolledRun polled, Plan plan) {
        return !plan.changes().isEmpty()
                || !plan.outputChanges().isEmpty()
                || polled.plan().flatMap(phase -> phase.resourceDestructions()).isPresent();
    }

    /** The plan as far as it is known without another request. */
    Plan counted(PolledRun polled) {
        return recall(polled).orElseGet(() -> withCounts(polled).build());
    }

    /** The plan with its changes. Reading them takes admin rights; the log, open to all, at least names them. */
    Plan detailed(PolledRun polled, RunLogs logs) {
        return recall(polled)
                .orElseGet(() -> remember(fromJson(polled, logs.masker()).orElseGet(() -> {
                    Plan.Builder plan = withCounts(polled);
                    logs.plannedChanges(polled).forEach(plan::change);
                    return plan.build();
                })));
    }

    private Optional<Plan> fromJson(PolledRun polled, Masker masker) {
        return Included.ifAllowed(() -> tfe.api()
                        .get("/plans/{}/json-output", polled.planId())
                        .send()
                        .json())
                .filter(document -> !document.isNull())
                .map(document -> TerraformJson.storedPlan(document, polled.planId(), polled.run.isDestroy(), masker)
                        .hasChanges(polled.hasChanges())
                        .build());
    }

    private static Plan.Builder withCounts(PolledRun polled) {
        Plan.Builder plan =
                Plan.builder(polled.planId()).destroy(polled.run.isDestroy()).hasChanges(polled.hasChanges());
        polled.plan()
                .filter(phase -> phase.resourceDestructions().isPresent())
                .ifPresent(phase -> plan.summary(PlanSummary.of(
                                phase.resourceAdditions().orElse(0),
                                phase.resourceChanges().orElse(0),
                                phase.resourceDestructions().orElse(0))
                        .withImported(phase.resourceImports().orElse(0))));
        return plan;
    }

    private synchronized Optional<Plan> recall(PolledRun polled) {
        return Optional.ofNullable(remembered.get(polled.planId()));
    }

    private synchronized Plan remember(Plan plan) {
        remembered.put(plan.id(), plan);
        if (remembered.size() > REMEMBERED) {
            remembered.remove(remembered.keySet().iterator().next());
        }
        return plan;
    }
}

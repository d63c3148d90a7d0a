package dev.waybill.flow.internal.steps;

import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.internal.plans.OwnChanges;
import dev.waybill.flow.internal.progress.RootProgress;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import java.util.List;
import java.util.Optional;

/** Puts a request's own changes before the flow's approval, and before a person. */
record Review(Journey journey) {
    /** What may be shown and stored of the request's part of one root's plan. */
    Plan shown(RootProgress root, Plan own) {
        return root.involvesSecrets ? OwnChanges.withoutSecrets(own, journey.masker(root)) : own;
    }

    Plan.Builder join(List<Plan> parts) {
        return OwnChanges.join(parts, journey.progress().filesDigest)
                .destroy(journey.intent().isDelete())
                .initial(journey.progress().roots.stream().noneMatch(root -> root.existed));
    }

    /** An approval that is given no changes to judge would pass anything, so then only a person may decide. */
    Decision decide(Plan plan) {
        if (!plan.hasChanges()) {
            return Decision.approve();
        }
        Approval approval = journey.settings().approval().orElseThrow();
        Decision decision = OwnChanges.isDisclosed(plan)
                ? approval.decide(plan)
                : approval.isAutomatic() ? Decision.approve() : Decision.hold("no plan shows what it would change");
        boolean byPerson = journey.intent().approvedPlan().equals(Optional.of(plan.id()));
        return byPerson && !decision.isRejected() ? Decision.approve() : decision;
    }

    Report held(String what, Plan plan, Decision decision) {
        return Report.of(
                        RequestPhase.AWAITING_APPROVAL,
                        what + " waits for approval of " + plan.id() + ": " + decision.reason() + "." + scope(),
                        journey.pace().slow())
                .with(plan);
    }

    /** A sentence on what the approval does not cover, if there is such a thing. */
    String scope() {
        return journey.progress().filesOnly
                ? " The approval covers the files alone: they are applied without it being asked again, by a run that makes its own plan."
                : "";
    }
}

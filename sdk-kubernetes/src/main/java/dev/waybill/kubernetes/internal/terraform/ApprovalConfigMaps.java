package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Neighbours;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.kubernetes.internal.review.ApprovalNames;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.util.Map;
import java.util.Optional;

/**
 * Terraform-Operator's approval: {@code NAME-plan} shows a held plan, and a person answers in {@code NAME-action}. That
 * ConfigMap also names the plan, so an answer never fits another one.
 */
final class ApprovalConfigMaps {
    private static final String ACTION = ApprovalNames.ACTION_KEY;
    private static final String PLAN = ApprovalNames.PLAN_KEY;
    private static final String APPLY = ApprovalNames.APPLY;
    private static final String ABORT = "abort";
    private static final String UNANSWERED = "plan-only";

    /** At three bytes each, this many characters fit a ConfigMap. */
    private static final int LONGEST_TEXT = 340_000;

    private final Pass pass;
    private final Neighbours neighbours;
    private final String actionName;
    private final String planName;

    ApprovalConfigMaps(Pass pass) {
        this.pass = pass;
        neighbours = pass.neighbours();
        actionName = new ApprovalNames(pass.name()).action();
        planName = new ApprovalNames(pass.name()).plan();
    }

    /** What the names of an object's ConfigMaps start with. */
    static String stemOf(Pass pass) {
        return new ApprovalNames(pass.name()).stem();
    }

    Approval supplementing(Approval ofSpec) {
        if (ofSpec.isAutomatic()) {
            return ofSpec;
        }
        return plan -> {
            Decision decision = ofSpec.decide(plan);
            if (decision.isApproved()) {
                return decision;
            }
            return switch (answerTo(plan).orElse(UNANSWERED)) {
                case APPLY -> Decision.approve();
                case ABORT -> Decision.reject("ConfigMap " + actionName + " says " + ABORT);
                default -> decision;
            };
        };
    }

    boolean isAnswered(UnitResult last) {
        String answer = unapplied(last).flatMap(this::answerTo).orElse(UNANSWERED);
        return answer.equals(APPLY) || (answer.equals(ABORT) && !last.status().equals(UnitStatus.REJECTED));
    }

    /** A failure leaves both alone, so that an answer still counts when the same plan is retried. */
    void offer(UnitResult last) {
        if (last.succeeded()) {
            remove();
        }
        unapplied(last).ifPresent(plan -> {
            neighbours
                    .configMap(actionName)
                    .filter(data -> APPLY.equals(data.get(ACTION)) && !plan.id().equals(data.get(PLAN)))
                    .ifPresent(stale -> pass.event(Outcome.failed(
                            "StaleApproval",
                            "ConfigMap " + actionName + " approved another plan than " + plan.id()
                                    + ", which is now held.")));
            String text =
                    plan.id() + "\n" + plan.render().withMaxLength(LONGEST_TEXT).text();
            neighbours.writeConfigMap(planName, Map.of(), Map.of(ApprovalNames.TEXT_KEY, text));
            // One edit of what was just read, so that an answer given meanwhile is not overwritten.
            neighbours.write(
                    ResourceType.CONFIG_MAP,
                    actionName,
                    object -> object.find("data." + PLAN)
                                    .filter(id -> id.asString().equals(plan.id()))
                                    .isPresent()
                            ? object
                            : object.with("data", Map.of(ACTION, UNANSWERED, PLAN, plan.id())));
        });
    }

    void remove() {
        neighbours.delete(ResourceType.CONFIG_MAP, actionName);
        neighbours.delete(ResourceType.CONFIG_MAP, planName);
    }

    private Optional<String> answerTo(Plan plan) {
        return neighbours
                .configMap(actionName)
                .filter(data -> plan.id().equals(data.get(PLAN)))
                .map(data -> data.getOrDefault(ACTION, UNANSWERED).strip());
    }

    private static Optional<Plan> unapplied(UnitResult result) {
        return result.plan().filter(plan -> !result.succeeded());
    }
}

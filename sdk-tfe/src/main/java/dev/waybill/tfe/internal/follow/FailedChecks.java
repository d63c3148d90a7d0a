package dev.waybill.tfe.internal.follow;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.policies.PolicyEnforcementLevel;
import dev.waybill.tfe.policies.PolicyOutcomeStatus;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runtasks.TaskEnforcementLevel;
import dev.waybill.tfe.runtasks.TaskResultStatus;
import dev.waybill.tfe.runtasks.TaskStage;
import dev.waybill.tfe.runtasks.TaskStageStatus;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names the policies and run tasks that have stopped a run. Advisory ones stop nothing, and are left out. */
record FailedChecks(TfeClient tfe, Run run) {
    private static final int MOST_NAMED = 5;
    private static final List<TaskStageStatus> STOPPED =
            List.of(TaskStageStatus.FAILED, TaskStageStatus.ERRORED, TaskStageStatus.AWAITING_OVERRIDE);
    private static final Optional<Value> FALSE = Optional.of(Value.of(false));

    /** Such as {@code the policy 'tags'}. Empty if the server does not tell, which never holds up the run's result. */
    Optional<String> names() {
        try {
            List<String> all =
                    Stream.concat(ofPolicyChecks(), ofStages()).distinct().toList();
            String more = all.size() > MOST_NAMED ? " and " + (all.size() - MOST_NAMED) + " more" : "";
            return Optional.of(all.stream().limit(MOST_NAMED).collect(Collectors.joining(", ", "", more)))
                    .filter(names -> !names.isEmpty());
        } catch (TfeException unreadable) {
            if (Thread.currentThread().isInterrupted()) {
                throw unreadable;
            }
            return Optional.empty();
        }
    }

    private Stream<String> ofPolicyChecks() {
        return run.policyChecks().ids().isEmpty()
                ? Stream.empty()
                : tfe.policyChecks().list(run.id()).stream().flatMap(check -> failedIn(check.sentinel()));
    }

    /** Sentinel's report has its policies at the top or, in later releases, below each set. */
    private static Stream<String> failedIn(Value report) {
        if (report.isList()) {
            return report.asList().stream().flatMap(FailedChecks::failedIn);
        } else if (!report.isMap()) {
            return Stream.empty();
        }
        Optional<Value> name = report.find("policy").filter(Value::isString);
        if (name.isEmpty()) {
            return report.asMap().values().stream().flatMap(FailedChecks::failedIn);
        }
        return report.find("result").equals(FALSE)
                        && report.find("allowed-failure").equals(FALSE)
                ? Stream.of(policy(name.get().asString()))
                : Stream.empty();
    }

    private Stream<String> ofStages() {
        return run.taskStages().ids().isEmpty()
                ? Stream.empty()
                : tfe.taskStages().list(run.id()).stream()
                        .filter(stage -> STOPPED.contains(stage.status()))
                        .flatMap(stage -> Stream.concat(policiesOf(stage), tasksOf(stage)));
    }

    private Stream<String> policiesOf(TaskStage stage) {
        return stage.policyEvaluations().ids().stream()
                .flatMap(evaluation -> tfe.policyEvaluations().listOutcomes(evaluation).stream())
                .flatMap(set -> set.outcomes().stream())
                .filter(outcome -> !outcome.status().equals(PolicyOutcomeStatus.PASSED)
                        && !outcome.enforcementLevel().equals(Optional.of(PolicyEnforcementLevel.ADVISORY)))
                .flatMap(outcome -> outcome.policyName().stream())
                .map(FailedChecks::policy);
    }

    private Stream<String> tasksOf(TaskStage stage) {
        return stage.taskResults().ids().stream()
                .map(tfe.taskResults()::read)
                .filter(result -> List.of(TaskResultStatus.FAILED, TaskResultStatus.ERRORED)
                                .contains(result.status())
                        && !result.enforcementLevel().equals(Optional.of(TaskEnforcementLevel.ADVISORY)))
                .map(result -> "the run task " + Text.quote(result.taskName()));
    }

    private static String policy(String name) {
        return "the policy " + Text.quote(name);
    }
}

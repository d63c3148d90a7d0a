package dev.waybill.flow.internal.runners;

import dev.waybill.flow.Runner;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.RunException;
import java.util.function.Supplier;

/** Builds the results that the runners share. */
final class Results {
    private Results() {}

    static UnitResult.Builder running(Runner.Job job, String message) {
        return UnitResult.builder(UnitStatus.RUNNING).message(message).retryAfter(job.pollInterval());
    }

    static boolean isUnfinished(UnitResult result) {
        return result.status().equals(UnitStatus.RUNNING) || result.status().equals(UnitStatus.AWAITING_APPROVAL);
    }

    /** A run that Terraform, a policy or a task failed is a result. Any other failure is thrown on. */
    static UnitResult orFailed(Supplier<UnitResult> step) {
        try {
            return step.get();
        } catch (RunException failure) {
            if (!failure.reason().equals(RunException.Reason.FAILED)) {
                throw failure;
            }
            UnitResult.Builder failed = UnitResult.builder(UnitStatus.FAILED)
                    .message(String.valueOf(failure.getMessage()))
                    .diagnostics(failure.diagnostics());
            failure.runId().ifPresent(failed::runId);
            failure.url().ifPresent(failed::url);
            return failed.build();
        }
    }

    /** A copy of a result that has not succeeded. */
    static UnitResult withCheckpoint(UnitResult result, String checkpoint) {
        UnitResult.Builder copy = UnitResult.builder(result.status())
                .message(result.message())
                .diagnostics(result.diagnostics())
                .checkpoint(checkpoint);
        result.plan().ifPresent(copy::plan);
        result.url().ifPresent(copy::url);
        result.retryAfter().ifPresent(copy::retryAfter);
        return copy.build();
    }
}

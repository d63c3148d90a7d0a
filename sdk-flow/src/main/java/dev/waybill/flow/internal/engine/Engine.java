package dev.waybill.flow.internal.engine;

import dev.waybill.flow.Runner;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import org.jspecify.annotations.Nullable;

/**
 * A flow's runner, with all that calling it takes.
 *
 * @param need what the runner must be given of a store
 */
public record Engine(Runner runner, RootSource.Need need, Secrets secrets, Pace pace, Tracing tracing) {
    public RootJob job(Root root, UnitRequest request, @Nullable String checkpoint) {
        UnitRequest timed = request.withTimeout(pace.timeout());
        return new RootJob(this, root, checkpoint == null ? timed : timed.withCheckpoint(checkpoint));
    }

    /** One step of the runner. Terraform's failure is a result, and an outage one that is still running. */
    public UnitResult step(RootJob job) {
        try {
            return tracing.part(job.request().isPlanOnly() ? "check" : "run", () -> runner.step(job));
        } catch (RuntimeException failure) {
            if (Outages.isOutage(failure)) {
                job.metOutage = true;
                UnitResult.Builder waiting =
                        UnitResult.builder(UnitStatus.RUNNING).message("Trying again. " + Outages.describe(failure));
                job.request().checkpoint().ifPresent(waiting::checkpoint);
                return waiting.build();
            }
            if (failure instanceof UnitException unit
                    && unit.diagnostics().stream().anyMatch(Diagnostic::isError)) {
                return UnitResult.failed(failure);
            }
            throw failure;
        }
    }

    public Failure failureOf(RootJob job, UnitResult result) {
        return new Failure(
                result.diagnostics().stream().filter(Diagnostic::isError).toList(),
                result.message(),
                Secrets.maskerOf(job.knownSecrets()));
    }
}

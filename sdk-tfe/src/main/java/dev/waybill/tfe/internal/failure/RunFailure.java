package dev.waybill.tfe.internal.failure;

import dev.waybill.terraform.Diagnostic;
import dev.waybill.tfe.RunException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link RunException} says.
 *
 * @param checkpoint where to carry on, if it was the following that stopped and not the run
 */
public record RunFailure(
        RunException.Reason reason,
        String message,
        List<Diagnostic> diagnostics,
        @Nullable String runId,
        @Nullable String url,
        @Nullable String checkpoint) {}

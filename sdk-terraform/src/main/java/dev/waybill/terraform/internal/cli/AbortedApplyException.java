package dev.waybill.terraform.internal.cli;

import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.UnitException;
import java.util.List;

/** Terraform was killed, or crashed, while it applied. So it may have made resources that the state lacks. */
public final class AbortedApplyException extends UnitException {
    private static final long serialVersionUID = 1L;

    AbortedApplyException(String message, List<Diagnostic> diagnostics) {
        super(message, diagnostics, null);
    }
}

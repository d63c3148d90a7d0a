package dev.waybill.kubernetes.internal.job;

import dev.waybill.terraform.UnitException;

/** A run failed because of what became of its Job, and not because of Terraform. */
public final class JobException extends UnitException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    JobException(String reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** For the {@code Ready} condition. */
    public String reason() {
        return reason;
    }
}

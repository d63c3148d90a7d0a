package dev.waybill.tfe;

import dev.waybill.core.WaybillException;
import dev.waybill.tfe.internal.failure.Failures;
import org.jspecify.annotations.Nullable;

/** A request to HCP Terraform or Terraform Enterprise that failed, after any retries. The subclass tells how. */
public class TfeException extends WaybillException {
    private static final long serialVersionUID = 1L;

    static {
        Failures.install(new FailureFactory());
    }

    private final String operation;
    private boolean mayHaveTakenEffect;

    TfeException(String operation, String problem, @Nullable Throwable cause) {
        super(operation + " " + problem, cause);
        this.operation = operation;
    }

    /** Returns the method and path, such as {@code POST /api/v2/runs}. For a signed URL it has only the host. */
    public final String operation() {
        return operation;
    }

    /**
     * Tells whether the server may have made the change although the call failed, because a reply was lost, unreadable
     * or a 5xx. Read back before trying again. Always false for a GET.
     */
    public final boolean mayHaveTakenEffect() {
        return mayHaveTakenEffect;
    }

    final void markMayHaveTakenEffect() {
        mayHaveTakenEffect = true;
    }

    @Override
    public final String getMessage() {
        return super.getMessage()
                + (mayHaveTakenEffect ? " The change may have been made, so read back before trying again." : "");
    }
}

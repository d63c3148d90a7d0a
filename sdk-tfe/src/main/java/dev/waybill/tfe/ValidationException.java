package dev.waybill.tfe;

import dev.waybill.tfe.internal.failure.Refusal;

/** A 400, 412 or 422: the server rejected what was sent, and {@link #errors()} says which fields. */
public final class ValidationException extends ResponseException {
    private static final long serialVersionUID = 1L;

    ValidationException(Refusal refusal) {
        super(refusal, "Correct the request; repeating it will not help.");
    }
}

package dev.waybill.tfe;

import dev.waybill.tfe.internal.failure.Refusal;

/**
 * A 404: the object is missing, or hidden from this token, or not in the organization's plan. It never proves a
 * deletion.
 */
public final class NotFoundException extends ResponseException {
    private static final long serialVersionUID = 1L;

    NotFoundException(Refusal refusal) {
        super(
                refusal,
                "It may not exist, the token may have no permission for it, or the organization's plan may lack the feature.");
    }
}

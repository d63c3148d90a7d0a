package dev.waybill.tfe;

import dev.waybill.tfe.internal.failure.Refusal;

/** A 401: the token is wrong, expired or revoked. */
public final class UnauthorizedException extends ResponseException {
    private static final long serialVersionUID = 1L;

    UnauthorizedException(Refusal refusal) {
        super(refusal, "Check that the token is current and belongs to this server.");
    }
}

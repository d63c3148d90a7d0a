package dev.waybill.tfe;

import dev.waybill.tfe.internal.failure.Refusal;

/** A 403: the token is good but lacks a right. Most missing rights show as a {@link NotFoundException} instead. */
public final class ForbiddenException extends ResponseException {
    private static final long serialVersionUID = 1L;

    ForbiddenException(Refusal refusal) {
        super(refusal, "Use a token with more rights.");
    }
}

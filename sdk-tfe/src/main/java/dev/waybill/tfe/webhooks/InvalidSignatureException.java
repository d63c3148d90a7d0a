package dev.waybill.tfe.webhooks;

import dev.waybill.core.InvalidInputException;

/** A webhook that cannot be shown to come from the server. Answer it with 401 and do not act on it. */
public final class InvalidSignatureException extends InvalidInputException {
    private static final long serialVersionUID = 1L;

    InvalidSignatureException(String message) {
        super(message);
    }
}

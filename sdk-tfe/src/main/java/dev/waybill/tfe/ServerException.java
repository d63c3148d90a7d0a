package dev.waybill.tfe;

import dev.waybill.tfe.internal.failure.Refusal;

/** A 5xx, from the server or from a proxy in front of it. */
public final class ServerException extends ResponseException {
    private static final long serialVersionUID = 1L;

    ServerException(Refusal refusal) {
        super(refusal, "The fault is on the side of the server or a proxy.");
    }
}

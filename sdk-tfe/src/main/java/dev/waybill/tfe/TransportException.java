package dev.waybill.tfe;

import org.jspecify.annotations.Nullable;

/** No complete reply came: the server could not be reached or trusted, or the connection broke or timed out. */
public final class TransportException extends TfeException {
    private static final long serialVersionUID = 1L;

    TransportException(String operation, String problem, @Nullable Throwable cause) {
        super(operation, problem, cause);
    }
}

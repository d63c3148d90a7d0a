package dev.waybill.tfe;

/** The request was not sent, because the circuit breaker is giving a failing server a rest. */
public final class CircuitOpenException extends TfeException {
    private static final long serialVersionUID = 1L;

    CircuitOpenException(String operation) {
        super(operation, "was not sent: the circuit breaker is open after repeated failures. Try again later.", null);
    }
}

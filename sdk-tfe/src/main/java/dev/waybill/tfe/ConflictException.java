package dev.waybill.tfe;

/** A 409: the object is not in a state that allows the request. */
public final class ConflictException extends ResponseException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    ConflictException(Refusal refusal, ConflictReason reason, String remedy) {
        super(refusal, remedy);
        this.reason = reason.value();
    }

    /** Returns which conflict it is, as far as the request and the server's wording tell. */
    public ConflictReason reason() {
        return ConflictReason.of(reason);
    }
}

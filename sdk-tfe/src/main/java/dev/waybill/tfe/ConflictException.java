package dev.waybill.tfe;

import dev.waybill.core.Choice;
import dev.waybill.tfe.internal.failure.Refusal;

/** A 409: the object is not in a state that allows the request. */
public final class ConflictException extends ResponseException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    ConflictException(Refusal refusal, Reason reason, String remedy) {
        super(refusal, remedy);
        this.reason = reason.value();
    }

    /** Returns which conflict it is, as far as the request and the server's wording tell. */
    public Reason reason() {
        return Reason.of(reason);
    }

    /** Why the server answered 409. The API has no error codes, so these are told from the request and the wording. */
    public static final class Reason extends Choice {
        /** The workspace is locked, so it cannot be locked or safely deleted. */
        public static final Reason LOCKED = of("locked");

        /** A run holds the lock that was to be released. */
        public static final Reason LOCKED_BY_RUN = of("locked-by-run");

        /** A team holds the lock that was to be released. */
        public static final Reason LOCKED_BY_TEAM = of("locked-by-team");

        /** Another user holds the lock that was to be released. */
        public static final Reason LOCKED_BY_USER = of("locked-by-user");

        /** There is no lock to release, or the caller lacks the one that uploading a state needs. */
        public static final Reason NOT_LOCKED = of("not-locked");

        /** The server is still reading the latest state, which passes by itself. */
        public static final Reason STATE_PROCESSING = of("state-processing");

        /** The workspace still manages resources, so it cannot be safely deleted. */
        public static final Reason MANAGES_RESOURCES = of("manages-resources");

        /** The run is not at a point where it can be applied, discarded or canceled. */
        public static final Reason RUN_STATUS = of("run-status");

        /** None of the others: see the server's words. */
        public static final Reason OTHER = of("other");

        private Reason(String value) {
            super(value);
        }

        /** Takes what {@link #value()} returned. */
        public static Reason of(String value) {
            return new Reason(value);
        }
    }
}

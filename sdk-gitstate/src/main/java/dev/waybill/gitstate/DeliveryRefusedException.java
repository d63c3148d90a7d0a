package dev.waybill.gitstate;

import dev.waybill.core.Choice;
import dev.waybill.core.WaybillException;

/** A delivery or a withdrawal would be unsafe or incomplete, and was not made. Repeating it unchanged rarely helps. */
public final class DeliveryRefusedException extends WaybillException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    DeliveryRefusedException(Reason reason, String message) {
        super(message);
        this.reason = reason.value();
    }

    /** Why it was refused. Later versions may add reasons. */
    public Reason reason() {
        return new Reason(reason);
    }

    /** The refusals that a caller can tell apart. Compare with {@code equals}. */
    public static final class Reason extends Choice {
        /** A group has no eligible destination. */
        public static final Reason UNSCHEDULED = new Reason("unscheduled");
        /** A group is in a destination that is no longer eligible, or whose path, mode or store has changed. */
        public static final Reason MISPLACED = new Reason("misplaced");
        /** The work has no files, so delivering it would remove what it placed before. */
        public static final Reason EMPTY_WORK = new Reason("empty-work");
        /** A path belongs to another placement, another destination or a person. */
        public static final Reason NOT_OWNER = new Reason("not-owner");
        /** Kratix wrote state files that could be this work's or another's. */
        public static final Reason AMBIGUOUS_TAKEOVER = new Reason("ambiguous-takeover");
        /** The store's queue has no room for an asynchronous call. It will have, once others finish. */
        public static final Reason QUEUE_FULL = new Reason("queue-full");

        /**
         * The work is no longer as {@link DeliveryOptions.Builder#expecting} says.
         *
         * @since 0.2
         */
        public static final Reason CHANGED = new Reason("changed");

        private Reason(String value) {
            super(value);
        }
    }
}

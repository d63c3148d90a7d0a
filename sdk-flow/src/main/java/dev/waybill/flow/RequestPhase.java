package dev.waybill.flow;

import dev.waybill.core.Choice;
import java.util.List;

/**
 * Where a request stands. Later versions may add values.
 *
 * @since 0.2
 */
public final class RequestPhase extends Choice {
    /** Accepted, and not yet looked at. */
    public static final RequestPhase PENDING = of("pending");

    /** A plan is being made of the change, which is not committed yet. */
    public static final RequestPhase CHECKING = of("checking");

    /** Nothing more happens until a person acts: approves a plan, confirms a run or merges a pull request. */
    public static final RequestPhase AWAITING_APPROVAL = of("awaiting-approval");

    /** The change is on its way to the store. */
    public static final RequestPhase COMMITTING = of("committing");

    /** Terraform has yet to finish with the change. */
    public static final RequestPhase RUNNING = of("running");

    /** The root is broken, and not by this request, which carries on when the root is mended. */
    public static final RequestPhase BLOCKED = of("blocked");

    /** A run that includes the change has succeeded. Final. */
    public static final RequestPhase READY = of("ready");

    /** The request's files and resources are gone. Final. */
    public static final RequestPhase DELETED = of("deleted");

    /** A preview found that the change would be accepted. Final. */
    public static final RequestPhase PREVIEWED = of("previewed");

    /** The change is at fault, or was rejected, and the store is untouched. Final. */
    public static final RequestPhase REFUSED = of("refused");

    /** The request's own run failed, or the store or the runner did. The change may be committed. Final. */
    public static final RequestPhase FAILED = of("failed");

    private RequestPhase(String value) {
        super(value);
    }

    /** The phase with this text, whether or not it has a constant. */
    public static RequestPhase of(String value) {
        return new RequestPhase(value);
    }

    /** Whether the call has ended, so that no further step is due. */
    public boolean isFinal() {
        return List.of(READY, DELETED, PREVIEWED, REFUSED, FAILED).contains(this);
    }
}

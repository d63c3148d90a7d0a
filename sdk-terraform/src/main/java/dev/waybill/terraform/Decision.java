package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import java.util.Locale;

/** An {@link Approval}'s answer about one plan. */
public final class Decision {
    private enum Verdict {
        APPROVED,
        HELD,
        REJECTED
    }

    private final Verdict verdict;
    private final String reason;

    private Decision(Verdict verdict, String reason) {
        this.verdict = verdict;
        this.reason = requireNonNull(reason, "reason");
    }

    /** Applies the plan now. */
    public static Decision approve() {
        return new Decision(Verdict.APPROVED, "");
    }

    /** Keeps the plan unapplied, so that a later request can approve it. */
    public static Decision hold(String reason) {
        return new Decision(Verdict.HELD, reason);
    }

    /** Throws the plan away. */
    public static Decision reject(String reason) {
        return new Decision(Verdict.REJECTED, reason);
    }

    /** Whether the plan may be applied. */
    public boolean isApproved() {
        return verdict == Verdict.APPROVED;
    }

    /** Whether the plan is to be thrown away. A plan that is neither approved nor rejected is held. */
    public boolean isRejected() {
        return verdict == Verdict.REJECTED;
    }

    /** Why the plan is held or rejected; empty when it is approved. */
    public String reason() {
        return reason;
    }

    @Override
    public String toString() {
        return verdict.name().toLowerCase(Locale.ROOT) + (reason.isEmpty() ? "" : ": " + reason);
    }
}

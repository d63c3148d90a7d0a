package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.internal.Durations;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link Unit} is asked to do. Immutable: each {@code with} method returns a changed copy. */
public final class UnitRequest {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofHours(1);

    private final boolean destroy;
    private final boolean planOnly;
    private final Approval approval;
    private final Inputs inputs;
    private final Consumer<ProgressEvent> listener;
    private final Duration timeout;
    private final @Nullable String checkpoint;

    private UnitRequest(boolean destroy, boolean planOnly, Approval approval) {
        this(destroy, planOnly, approval, Inputs.empty(), event -> {}, DEFAULT_TIMEOUT, null);
    }

    private UnitRequest(
            boolean destroy,
            boolean planOnly,
            Approval approval,
            Inputs inputs,
            Consumer<ProgressEvent> listener,
            Duration timeout,
            @Nullable String checkpoint) {
        this.destroy = destroy;
        this.planOnly = planOnly;
        this.approval = requireNonNull(approval, "approval");
        this.inputs = requireNonNull(inputs, "inputs");
        this.listener = requireNonNull(listener, "listener");
        this.timeout = timeout;
        this.checkpoint = checkpoint;
    }

    /** Plans and stops. Nothing is applied, and nothing is kept for approval. */
    public static UnitRequest plan() {
        return new UnitRequest(false, true, Approval.manual());
    }

    /** Plans the removal of everything in the state, and stops. */
    public static UnitRequest planDestroy() {
        return new UnitRequest(true, true, Approval.manual());
    }

    /** Plans, and applies the plan if it is approved. */
    public static UnitRequest apply(Approval approval) {
        return new UnitRequest(false, false, approval);
    }

    /** Plans the removal of everything in the state, and applies that if it is approved. */
    public static UnitRequest destroy(Approval approval) {
        return new UnitRequest(true, false, approval);
    }

    /** Replaces the approval. A plan-only request never consults it. */
    public UnitRequest withApproval(Approval approval) {
        return new UnitRequest(destroy, planOnly, approval, inputs, listener, timeout, checkpoint);
    }

    /** Replaces the values for the root's variables. They win over those that the unit was built with. */
    public UnitRequest withInputs(Inputs inputs) {
        return new UnitRequest(destroy, planOnly, approval, inputs, listener, timeout, checkpoint);
    }

    /** Replaces the receiver of progress. It gets one event at a time, possibly on another thread, and must be quick. */
    public UnitRequest withListener(Consumer<ProgressEvent> listener) {
        return new UnitRequest(destroy, planOnly, approval, inputs, listener, timeout, checkpoint);
    }

    /** Replaces how long one unit may work on the request; one hour by default. */
    public UnitRequest withTimeout(Duration timeout) {
        Durations.positive("The timeout", timeout);
        return new UnitRequest(destroy, planOnly, approval, inputs, listener, timeout, checkpoint);
    }

    /** Carries on from a saved {@link UnitResult#checkpoint()} of the same unit. */
    public UnitRequest withCheckpoint(String checkpoint) {
        return new UnitRequest(
                destroy, planOnly, approval, inputs, listener, timeout, requireNonNull(checkpoint, "checkpoint"));
    }

    /** Carries on from an earlier result of the same unit, or starts afresh if that left nothing unfinished. */
    public UnitRequest resuming(UnitResult earlier) {
        return new UnitRequest(
                destroy,
                planOnly,
                approval,
                inputs,
                listener,
                timeout,
                earlier.checkpoint().orElse(null));
    }

    /** Whether the plan is to remove everything in the state. */
    public boolean isDestroy() {
        return destroy;
    }

    /** Whether the unit must stop after planning. */
    public boolean isPlanOnly() {
        return planOnly;
    }

    /** Who decides whether a plan with changes is applied. */
    public Approval approval() {
        return approval;
    }

    /** The values for the root's variables; empty by default. */
    public Inputs inputs() {
        return inputs;
    }

    /** The receiver of progress; by default one that ignores it. */
    public Consumer<ProgressEvent> listener() {
        return listener;
    }

    /** How long the unit may work on the request. Time that a plan spends held for approval does not count. */
    public Duration timeout() {
        return timeout;
    }

    /** Where an earlier call stopped; empty for a fresh start. */
    public Optional<String> checkpoint() {
        return Optional.ofNullable(checkpoint);
    }

    @Override
    public String toString() {
        if (planOnly) {
            return destroy ? "plan to destroy" : "plan";
        }
        return destroy ? "destroy" : "apply";
    }
}

package dev.waybill.flow;

import static java.util.Objects.requireNonNull;

import dev.waybill.pipeline.Resource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Flow} is asked to do with one request. Immutable: each {@code with} method returns a changed copy.
 *
 * @since 0.2
 */
public final class Intent {
    private final Resource request;
    private final boolean delete;
    private final boolean preview;
    private final @Nullable String checkpoint;
    private final @Nullable String approvedPlan;

    private Intent(
            Resource request,
            boolean delete,
            boolean preview,
            @Nullable String checkpoint,
            @Nullable String approvedPlan) {
        this.request = requireNonNull(request, "request");
        this.delete = delete;
        this.preview = preview;
        this.checkpoint = checkpoint;
        this.approvedPlan = approvedPlan;
    }

    /** Creates or updates what the request asks for. */
    public static Intent apply(Resource request) {
        return new Intent(request, false, false, null, null);
    }

    /** Removes the request's files and destroys its resources. Only its name and namespace are read. */
    public static Intent delete(Resource request) {
        return new Intent(request, true, false, null, null);
    }

    /** Checks what {@link #apply} would do, and stops. */
    public static Intent preview(Resource request) {
        return new Intent(request, false, true, null, null);
    }

    /**
     * Carries on from a saved {@link RequestStatus#checkpoint()} of the same request. Give the latest even if it is
     * final, or was for another version or intent: the flow then starts afresh, but knows what that one left behind.
     */
    public Intent withCheckpoint(String checkpoint) {
        return new Intent(request, delete, preview, requireNonNull(checkpoint, "checkpoint"), approvedPlan);
    }

    /** Like {@link #withCheckpoint}, from an earlier status. */
    public Intent resuming(RequestStatus earlier) {
        return new Intent(request, delete, preview, earlier.checkpoint().orElse(null), approvedPlan);
    }

    /**
     * Adds a person's approval of the {@link RequestStatus#plan()} with this id. It has no effect on any other plan, nor
     * on one that the flow's approval rejects. Give it with every step until the phase is final.
     */
    public Intent withApprovedPlan(String planId) {
        return new Intent(request, delete, preview, checkpoint, requireNonNull(planId, "planId"));
    }

    /** The request. */
    public Resource request() {
        return request;
    }

    /** Whether the request is to be removed. */
    public boolean isDelete() {
        return delete;
    }

    /** Whether the flow must stop after the check. */
    public boolean isPreview() {
        return preview;
    }

    /** Where an earlier step stopped; empty for a fresh start. */
    public Optional<String> checkpoint() {
        return Optional.ofNullable(checkpoint);
    }

    /** The id of the plan that a person has approved. */
    public Optional<String> approvedPlan() {
        return Optional.ofNullable(approvedPlan);
    }

    @Override
    public String toString() {
        return (delete ? "delete " : preview ? "preview " : "apply ") + request;
    }
}

package dev.waybill.flow;

import static java.util.Objects.requireNonNull;

import dev.waybill.pipeline.Resource;

/**
 * A request that a {@link FlowService} holds. Immutable.
 *
 * @since 0.2
 */
public final class SubmittedRequest {
    private final String promise;
    private final Resource request;
    private final RequestStatus status;

    private SubmittedRequest(String promise, Resource request, RequestStatus status) {
        this.promise = requireNonNull(promise, "promise");
        this.request = requireNonNull(request, "request");
        this.status = requireNonNull(status, "status");
    }

    /** One from its parts. */
    public static SubmittedRequest of(String promise, Resource request, RequestStatus status) {
        return new SubmittedRequest(promise, request, status);
    }

    /** The name of its Promise. */
    public String promise() {
        return promise;
    }

    /** Its newest version. */
    public Resource request() {
        return request;
    }

    /** What has come of that version, or of its deletion. */
    public RequestStatus status() {
        return status;
    }

    @Override
    public String toString() {
        return request + " of " + promise + " is " + status;
    }
}

package dev.waybill.flow.internal.progress;

/** What the next step has to do. The names are stored. */
public enum Stage {
    PIPELINES,
    CHECK,
    APPROVAL,
    /** Only a root of the request's own is destroyed before its files go. */
    DESTROY,
    COMMIT,
    RUN,
    ENDED
}

package dev.waybill.terraform;

/**
 * Where a {@link Reconciler} puts outputs, such as a secret store or a request's status. It gets one call at a time. If
 * a call throws, the unit's attempt fails and is retried, and its dependants wait.
 */
@FunctionalInterface
public interface OutputSink {

    /**
     * Replaces what is held for a unit, sensitive outputs included. It is called when the outputs are first known or
     * have changed, before any dependant runs with them, and may repeat the same outputs. A failure or a held plan
     * causes no call, so the last outputs stay.
     */
    void write(String unit, Outputs outputs);

    /** Drops what is held for a unit whose deletion is ending. It does nothing by default. */
    default void remove(String unit) {}
}

package dev.waybill.terraform.internal.cli;

/** An approval that implements this is told which state each new plan starts from, even a plan that it will not judge. */
public interface StateObserver {
    /**
     * Called on the request's thread, before the approval is asked about that plan.
     *
     * @param stateVersion names a version of the state. Two are equal only if nothing was written to it in between
     */
    void plannedFrom(String stateVersion);
}

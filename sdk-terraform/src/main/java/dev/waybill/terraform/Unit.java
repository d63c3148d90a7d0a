package dev.waybill.terraform;

/**
 * One Terraform root with one state, whichever engine runs it.
 *
 * <pre>{@code
 * UnitResult result = unit.run(UnitRequest.apply(Approval.manual()));
 * String planId = result.plan().orElseThrow().id();      // a person reviews the plan
 * unit.run(UnitRequest.apply(Approval.ofPlan(planId)).resuming(result));
 * }</pre>
 *
 * <p>Every implementation keeps these rules:
 *
 * <ul>
 *   <li>It plans first, and asks the request's {@link Approval} only about a plan that has changes. What it applies is
 *       the plan that was approved.
 *   <li>A plan held for approval is void once the configuration, the inputs or the state change. The next request then
 *       plans again.
 *   <li>Destroying when nothing exists is {@link UnitStatus#UNCHANGED}, not a failure.
 *   <li>Failure, the request's timeout and interruption throw {@link UnitException}, the last with the thread's
 *       interrupt flag set.
 * </ul>
 *
 * <p>Drift is an ordinary plan with changes: {@link UnitRequest#plan()} detects it, and {@link UnitRequest#apply}
 * repairs it. A unit may be called from any thread, but serves one request at a time.
 */
public interface Unit {

    /**
     * Carries out the request, blocking until it has ended or needs a person. The status is never {@link
     * UnitStatus#RUNNING}.
     */
    UnitResult run(UnitRequest request);

    /** Reads the outputs of the current state, changing nothing. They are empty when there is no state. */
    Outputs outputs();

    /**
     * Advances the request without waiting for work that happens elsewhere. While the status is {@link
     * UnitStatus#RUNNING}, call again after {@link UnitResult#retryAfter()} with the result's checkpoint, from this
     * process or another. An engine that does the work itself has nothing to hand back early, so the default is {@link
     * #run}. A {@link UnitGraph} and a {@link Reconciler} drive a unit by this method, on a few shared threads; once
     * interrupted they call {@code run} with the last checkpoint, which must then end promptly.
     */
    default UnitResult step(UnitRequest request) {
        return run(request);
    }
}

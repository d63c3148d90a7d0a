package dev.waybill.testkit.internal.tfe.policies;

/** How one policy judged a plan: {@code passed}, {@code failed} or {@code errored}, and why. */
public record Outcome(Policy policy, String status, String reason) {
    public boolean passed() {
        return status.equals("passed");
    }

    public boolean blocks() {
        return !passed() && !policy.isAdvisory();
    }
}

package dev.waybill.tfe.policies;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.runs.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * A run's check against Sentinel policies. Policies that execute on agents appear as a {@link PolicyEvaluation}
 * instead.
 */
public final class PolicyCheck extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public PolicyCheck(ApiObject source) {
        super(source);
    }

    /** Returns the verdict, or the progress towards one. */
    public PolicyCheckStatus status() {
        return choice("status", PolicyCheckStatus::of);
    }

    /** Returns when each step so far happened, under the API's keys, such as {@code passed-at}. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }

    /** Returns where the policies were set. */
    public Optional<PolicyScope> scope() {
        return optionalChoice("scope", PolicyScope::of);
    }

    /** Tells whether the policies passed as a whole; empty until the check is over. */
    public Optional<Boolean> result() {
        return optionalFlag("result.result");
    }

    /** Returns how many policies passed. */
    public Optional<Integer> passed() {
        return optionalInteger("result.passed");
    }

    /** Returns how many policies failed, at any level. */
    public Optional<Integer> totalFailed() {
        return optionalInteger("result.total-failed");
    }

    /** Returns how many failures cannot be overridden. */
    public Optional<Integer> hardFailed() {
        return optionalInteger("result.hard-failed");
    }

    /** Returns how many failures can be overridden. */
    public Optional<Integer> softFailed() {
        return optionalInteger("result.soft-failed");
    }

    /** Returns how many failures only warn. */
    public Optional<Integer> advisoryFailed() {
        return optionalInteger("result.advisory-failed");
    }

    /** Returns how long the policies took. */
    public Optional<Duration> duration() {
        return optionalInteger("result.duration-ms").map(Duration::ofMillis);
    }

    /** Returns sentinel's own report, whose form may change between releases; a null value if there is none. */
    public Value sentinel() {
        return json("result.sentinel");
    }

    /** Tells whether the run can be let through despite the failure. */
    public boolean isOverridable() {
        return flag("actions.is-overridable");
    }

    /** Returns what the token may do with this policy check. */
    public PolicyCheckPermissions permissions() {
        return view("permissions", PolicyCheckPermissions::new);
    }

    /** Returns the run. */
    public Related<Run> run() {
        return related("run", Run::new);
    }
}

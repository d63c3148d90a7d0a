package dev.waybill.tfe.registry;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.runs.PhaseStatus;
import dev.waybill.tfe.users.User;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An attempt to destroy what a test run left behind.
 *
 * @since 0.2
 */
public final class TestRunCleanup extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public TestRunCleanup(ApiObject source) {
        super(source);
    }

    /** Returns how far it has got. */
    public PhaseStatus status() {
        return choice("status", PhaseStatus::of);
    }

    /** Tells whether it runs in repair mode. */
    public boolean repairMode() {
        return flag("repair-mode");
    }

    /** Returns the only test files to clean up after. */
    public List<String> filters() {
        return texts("filters");
    }

    /** Returns what it did. */
    public Value resultSummary() {
        return json("result-summary");
    }

    /** Returns when it reached each status so far. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the run. */
    public Related<TestRun> testRun() {
        return related("test-run", TestRun::new);
    }

    /** Returns who started it. */
    public Related<User> createdBy() {
        return related("created-by", User::new);
    }

    /** Returns the attempt before. */
    public Related<TestRunCleanup> previous() {
        return related("previous-test-run-cleanup", TestRunCleanup::new);
    }
}

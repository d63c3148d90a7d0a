package dev.waybill.tfe.registry;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.runs.PhaseStatus;
import dev.waybill.tfe.users.User;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One run of a module's tests.
 *
 * @since 0.2
 */
public final class TestRun extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public TestRun(ApiObject source) {
        super(source);
    }

    /** Returns how far the run has got. One that finished may still have failed tests. */
    public PhaseStatus status() {
        return choice("status", PhaseStatus::of);
    }

    /** Returns the verdict: {@code pending}, {@code pass}, {@code fail}, {@code error} or {@code skip}. */
    public Optional<String> testStatus() {
        return optionalText("test-status");
    }

    /** Returns how many tests passed. */
    public Optional<Integer> testsPassed() {
        return optionalInteger("tests-passed");
    }

    /** Returns how many tests failed. */
    public Optional<Integer> testsFailed() {
        return optionalInteger("tests-failed");
    }

    /** Returns how many tests could not be run. */
    public Optional<Integer> testsErrored() {
        return optionalInteger("tests-errored");
    }

    /** Returns how many tests were skipped. */
    public Optional<Integer> testsSkipped() {
        return optionalInteger("tests-skipped");
    }

    /** Returns the only test files to run, where none means all. */
    public List<String> filters() {
        return texts("filters");
    }

    /** Returns the folder of the tests, by default {@code tests}. */
    public Optional<String> testDirectory() {
        return optionalText("test-directory");
    }

    /** Tells whether the log shows each plan or state. */
    public boolean verbose() {
        return flag("verbose");
    }

    /** Returns the input variables of this run alone, as keys and values. */
    public Value variables() {
        return json("variables");
    }

    /** Returns why it was started. */
    public Optional<String> message() {
        return optionalText("message");
    }

    /** Returns what started it, such as {@code tfe-api}. */
    public Optional<String> source() {
        return optionalText("source");
    }

    /** Returns the signed URL of its log. */
    public Optional<Secret> logReadUrl() {
        return secret("log-read-url");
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

    /** Returns the files under test. */
    public Related<ConfigurationVersion> configurationVersion() {
        return related("configuration-version", ConfigurationVersion::new);
    }

    /** Returns who started it. */
    public Related<User> createdBy() {
        return related("created-by", User::new);
    }
}

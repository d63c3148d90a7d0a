package dev.waybill.tfe.registry;

import dev.waybill.core.Value;
import dev.waybill.tfe.Options;
import dev.waybill.tfe.internal.jsonapi.RunVariables;
import java.util.Collection;
import java.util.Map;

/**
 * The settings of a test run.
 *
 * @since 0.2
 */
public final class TestRunOptions extends Options {
    private TestRunOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the only test files to run, where none means all. */
        public Builder filters(Collection<String> filters) {
            return set("filters", filters);
        }

        /** Sets the folder of the tests, by default {@code tests}. */
        public Builder testDirectory(String testDirectory) {
            return set("test-directory", testDirectory);
        }

        /** Sets whether the log shows each plan or state. */
        public Builder verbose(boolean enabled) {
            return set("verbose", enabled);
        }

        /** Sets how many operations run at once. */
        public Builder parallelism(int parallelism) {
            return set("parallelism", parallelism);
        }

        /** Gives input variables for this run alone. Whoever can read the run can read them. */
        public Builder variables(Map<String, Value> variables) {
            return set("variables", RunVariables.literals(variables));
        }

        /** Sets the files under test. */
        public Builder configurationVersionId(String id) {
            return relate("configuration-version", "configuration-versions", id);
        }

        /** Takes an immutable snapshot. */
        public TestRunOptions build() {
            return new TestRunOptions(this);
        }
    }
}

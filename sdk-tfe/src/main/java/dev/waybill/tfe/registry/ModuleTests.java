package dev.waybill.tfe.registry;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.configurations.ConfigurationVersions;
import dev.waybill.tfe.internal.LogStream;
import dev.waybill.tfe.internal.PhaseLog;
import dev.waybill.tfe.internal.Uploads;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableOptions;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * Runs {@code terraform test} for the private modules of a registry. Thread-safe.
 *
 * @since 0.2
 */
public final class ModuleTests {
    private static final String RUNS = "/organizations/{}/tests/registry-modules/{}/{}/{}/{}/test-runs";
    private static final String VARIABLES = "/organizations/{}/tests/registry-modules/{}/{}/{}/{}/vars";

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#moduleTests()} does, which is the usual way here. */
    public ModuleTests(Api api) {
        this.api = api;
    }

    /** Uploads a module's files and starts a run of their tests. */
    public TestRun start(ModuleId module, ConfigurationArchive archive, TestRunOptions options) {
        String id = Uploads.send(
                        api, archive, () -> createConfigurationVersion(module), ConfigurationVersion::uploadUrl)
                .id();
        new ConfigurationVersions(api).awaitUploaded(id, Uploads.PROCESSING);
        return create(
                module,
                TestRunOptions.builder()
                        .copy(options)
                        .configurationVersionId(id)
                        .build());
    }

    /** Lists a module's test runs. */
    public PagedList<TestRun> list(ModuleId module) {
        return api.get(RUNS, module.path()).list(TestRun::new);
    }

    /** Reads a test run. */
    public TestRun read(ModuleId module, String testRunId) {
        return api.get(RUNS + "/{}", module.path(testRunId)).one(TestRun::new);
    }

    /** Creates a configuration version that waits for the files to test. */
    public ConfigurationVersion createConfigurationVersion(ModuleId module) {
        return api.post(RUNS + "/configuration-versions", module.path()).one(ConfigurationVersion::new);
    }

    /** Starts a run on files that were uploaded before. */
    public TestRun create(ModuleId module, TestRunOptions options) {
        return api.post(RUNS, module.path()).body("test-runs", options).one(TestRun::new);
    }

    /** Follows a run's log until the run ends or the time is up. The caller closes the stream. */
    public Stream<String> logLines(ModuleId module, String testRunId, Duration timeout) {
        return new LogStream(api, "the log of " + testRunId, timeout, () -> {
                    TestRun run = read(module, testRunId);
                    return new PhaseLog(run.status(), run.logReadUrl());
                })
                .lines();
    }

    /** Asks a run to stop, once it has destroyed what it made. */
    public void cancel(ModuleId module, String testRunId) {
        api.post(RUNS + "/{}/cancel", module.path(testRunId)).send();
    }

    /** Stops a run at once, which can leave its infrastructure behind. */
    public void forceCancel(ModuleId module, String testRunId) {
        api.post(RUNS + "/{}/force-cancel", module.path(testRunId)).send();
    }

    /** Reads an attempt to destroy what a run left behind. */
    public TestRunCleanup readCleanup(ModuleId module, String testRunId, String cleanupId) {
        return api.get(RUNS + "/{}/cleanups/{}", module.path(testRunId, cleanupId))
                .one(TestRunCleanup::new);
    }

    /** Lists the environment variables of a module's tests. */
    public PagedList<Variable> listVariables(ModuleId module) {
        return api.get(VARIABLES, module.path()).list(Variable::new);
    }

    /** Reads one of those variables. */
    public Variable readVariable(ModuleId module, String variableId) {
        return api.get(VARIABLES + "/{}", module.path(variableId)).one(Variable::new);
    }

    /** Creates a variable, whose category must be {@code env}. */
    public Variable createVariable(ModuleId module, VariableOptions options) {
        return api.post(VARIABLES, module.path()).body("vars", options).one(Variable::new);
    }

    /** Changes the fields that the options name and leaves the rest. */
    public Variable updateVariable(ModuleId module, String variableId, VariableOptions options) {
        return api.patch(VARIABLES + "/{}", module.path(variableId))
                .body("vars", options)
                .one(Variable::new);
    }

    /** Deletes a variable. */
    public void deleteVariable(ModuleId module, String variableId) {
        api.delete(VARIABLES + "/{}", module.path(variableId)).send();
    }
}

package dev.waybill.tfe.runs;

import dev.waybill.core.Json;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.WaitTimeoutException;
import dev.waybill.tfe.internal.LogStream;
import dev.waybill.tfe.internal.PhaseLog;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads the plan phase of runs. Thread-safe.
 *
 * <p>The JSON documents are streamed, and are empty until the plan has finished. The caller closes each stream, and can
 * parse it with {@link Json#parse(InputStream)}.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/plans">API's page</a>.
 */
public final class Plans {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#plans()} does, which is the usual way here. */
    public Plans(Api api) {
        this.api = api;
    }

    /** Reads a plan by id. */
    public PlanPhase read(String planId) {
        return api.get("/plans/{}", planId).one(PlanPhase::new);
    }

    /** Reads the plan of a run. */
    public PlanPhase readForRun(String runId) {
        return api.get("/runs/{}/plan", runId).one(PlanPhase::new);
    }

    /**
     * Follows the log from its start until the plan has ended. A read blocks until there is more, and throws a {@link
     * WaitTimeoutException} if it would have to wait past the timeout, which counts from this call. The stream holds
     * no connection between reads and is not thread-safe.
     */
    public InputStream logs(String planId, Duration timeout) {
        return log(planId, timeout);
    }

    /** Is {@link #logs} as lines of UTF-8, without their line breaks. */
    public Stream<String> logLines(String planId, Duration timeout) {
        return log(planId, timeout).lines();
    }

    /** Opens the plan as {@code terraform show -json} prints it, secrets included. It needs workspace admin rights. */
    public Optional<InputStream> jsonOutput(String planId) {
        return api.get("/plans/{}/json-output", planId).stream();
    }

    /** Is {@link #jsonOutput} by the id of the run. */
    public Optional<InputStream> jsonOutputForRun(String runId) {
        return api.get("/runs/{}/plan/json-output", runId).stream();
    }

    /** Opens the plan as JSON with its sensitive values taken out, which needs no admin rights. */
    public Optional<InputStream> redactedJsonOutput(String planId) {
        return api.get("/plans/{}/json-output-redacted", planId).stream();
    }

    /** Opens the schemas of the providers that the plan used. */
    public Optional<InputStream> jsonSchema(String planId) {
        return api.get("/plans/{}/json-schema", planId).stream();
    }

    /** Is {@link #jsonSchema} by the id of the run. */
    public Optional<InputStream> jsonSchemaForRun(String runId) {
        return api.get("/runs/{}/plan/json-schema", runId).stream();
    }

    private LogStream log(String planId, Duration timeout) {
        return new LogStream(api, "the log of " + planId, timeout, () -> PhaseLog.of(read(planId)));
    }
}

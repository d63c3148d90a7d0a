package dev.waybill.tfe.runs;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.WaitTimeoutException;
import dev.waybill.tfe.internal.LogStream;
import dev.waybill.tfe.internal.PhaseLog;
import java.io.InputStream;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * Reads the apply phase of runs. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/applies">API's page</a>.
 */
public final class Applies {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#applies()} does, which is the usual way here. */
    public Applies(Api api) {
        this.api = api;
    }

    /** Reads an apply by id. */
    public ApplyPhase read(String applyId) {
        return api.get("/applies/{}", applyId).one(ApplyPhase::new);
    }

    /**
     * Follows the log from its start until the apply has ended. A read blocks until there is more, and throws a {@link
     * WaitTimeoutException} if it would have to wait past the timeout, which counts from this call. The stream holds
     * no connection between reads and is not thread-safe.
     */
    public InputStream logs(String applyId, Duration timeout) {
        return log(applyId, timeout);
    }

    /** Is {@link #logs} as lines of UTF-8, without their line breaks. */
    public Stream<String> logLines(String applyId, Duration timeout) {
        return log(applyId, timeout).lines();
    }

    /**
     * Opens the state that an apply made but could not store, so that it can be uploaded. The caller closes it.
     *
     * @throws NotFoundException if the apply left none
     */
    public InputStream erroredState(String applyId) {
        return api.get("/applies/{}/errored-state", applyId).stream().orElseGet(InputStream::nullInputStream);
    }

    private LogStream log(String applyId, Duration timeout) {
        return new LogStream(api, "the log of " + applyId, timeout, () -> PhaseLog.of(read(applyId)));
    }
}

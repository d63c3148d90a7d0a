package dev.waybill.tfe.state;

import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ForbiddenException;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.internal.Polling;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Reads outputs, which needs no right to download the state. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/state-version-outputs">API's
 * page</a>.
 */
public final class StateVersionOutputs {
    private static final Duration PROCESSING = Duration.ofMinutes(2);

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#stateVersionOutputs()} does, which is the usual way here. */
    public StateVersionOutputs(Api api) {
        this.api = api;
    }

    /** Lists the outputs of a version, of which there are none until it is processed. */
    public PagedList<StateVersionOutput> list(String stateVersionId) {
        return api.get("/state-versions/{}/outputs", stateVersionId).list(StateVersionOutput::new);
    }

    /** Reads an output by id, with its value even if it is sensitive. */
    public StateVersionOutput read(String outputId) {
        return api.get("/state-version-outputs/{}", outputId).one(StateVersionOutput::new);
    }

    /**
     * Reads a workspace's current outputs by name, with sensitive values withheld. Waits up to two minutes for the
     * server to read a fresh state.
     *
     * @throws NotFoundException if the workspace has no state yet
     */
    public Map<String, StateVersionOutput> readCurrent(String workspaceId) {
        PagedList<StateVersionOutput> current = api.get("/workspaces/{}/current-state-version-outputs", workspaceId)
                .unpaged()
                .list(StateVersionOutput::new);
        Map<String, StateVersionOutput> outputs = new LinkedHashMap<>();
        Polling polling = new Polling(api, PROCESSING);
        Supplier<List<StateVersionOutput>> read =
                () -> polling.retrying(current::toList, failure -> failure.status() == 503);
        List<StateVersionOutput> found = read.get();
        if (found.isEmpty()) {
            // Older servers answer so, and not 503, until they have read the state.
            polling.until(
                    "the state of " + workspaceId + " to be processed", () -> isProcessing(workspaceId), busy -> !busy);
            found = read.get();
        }
        found.forEach(output -> outputs.put(output.name(), output));
        return Collections.unmodifiableMap(outputs);
    }

    /** Is {@link #readCurrent}, with one more request for each sensitive output to fetch its value. */
    public Map<String, StateVersionOutput> readCurrentWithSecrets(String workspaceId) {
        Map<String, StateVersionOutput> outputs = new LinkedHashMap<>(readCurrent(workspaceId));
        outputs.replaceAll(
                (name, output) -> output.sensitive() && output.secretValue().isEmpty() ? read(output.id()) : output);
        return Collections.unmodifiableMap(outputs);
    }

    private boolean isProcessing(String workspaceId) {
        try {
            return new StateVersions(api)
                    .readCurrent(workspaceId)
                    .attributes()
                    .find("resources-processed")
                    .equals(Optional.of(Value.of(false)));
        } catch (NotFoundException | ForbiddenException mayReadOnlyOutputs) {
            return false;
        }
    }
}

package dev.waybill.tfe;

import dev.waybill.core.WaybillException;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.terraform.Outputs;
import dev.waybill.tfe.internal.kratix.PlacementFollower;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Inside a real Kratix, finds the outputs of the run that an earlier pipeline's files led to. Kratix commits only after
 * that pipeline has ended, so this belongs in a later one.
 *
 * <pre>{@code
 * PlacementOutputs.ofPipeline("configure").step(sdk).ifPresent(byDestination -> ...);
 * }</pre>
 *
 * <p>The pipeline needs to list {@code workplacements}, get {@code destinations}, and get each Secret that a
 * Destination's {@code kratix.io/tf-credentials} annotation names. Immutable.
 */
public final class PlacementOutputs {

    private final PlacementFollower follower;

    private PlacementOutputs(String pipeline, Consumer<TfeClient.Builder> clientSettings) {
        follower = new PlacementFollower(pipeline, clientSettings);
    }

    /** Follows the files that the pipeline of this name wrote for the same request. */
    public static PlacementOutputs ofPipeline(String pipeline) {
        return new PlacementOutputs(pipeline, client -> {});
    }

    /** A copy with further settings for each client, such as a private certificate authority, or the clock. */
    public PlacementOutputs withClient(Consumer<TfeClient.Builder> settings) {
        return new PlacementOutputs(follower.pipeline(), settings);
    }

    /**
     * Looks once, and never confirms a run. Progress is kept in the request's status, under {@code terraformRuns}.
     *
     * @return each workspace's outputs, other requests' included, by destination name; or empty, after writing
     *     retry-after, while Kratix or a run has not finished. In a dry run it is empty, and asks for no retry
     * @throws RunException if a run failed and no later one of the branch has succeeded or is under way, if none will
     *     come, or if Kratix or a run has taken an hour
     * @throws WaybillException if a run was discarded, or the cluster or a workspace cannot be read
     */
    public Optional<Map<String, Outputs>> step(KratixSdk sdk) {
        TfeClient.Builder client = TfeClient.builder();
        follower.clientSettings().accept(client);
        return follower.step(sdk, client.clock());
    }
}

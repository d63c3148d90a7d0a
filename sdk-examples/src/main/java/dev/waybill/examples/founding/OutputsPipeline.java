package dev.waybill.examples.founding;

import dev.waybill.core.Value;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Workflows;
import dev.waybill.tfe.PlacementOutputs;

/** The Promise's second pipeline: waits for the run that Kratix's commit started, and reports the bucket's ARN. */
public final class OutputsPipeline implements Pipeline {
    OutputsPipeline() {}

    /** The entry point of the pipeline's container. */
    public static void main(String[] args) {
        System.exit(Workflows.builder()
                .resourceConfigure(new OutputsPipeline())
                .build()
                .execute());
    }

    @Override
    public void run(KratixSdk sdk) {
        Bucket bucket = Bucket.of(sdk.readResourceInput());
        PlacementOutputs.ofPipeline(Bucket.PIPELINE).step(sdk).ifPresent(byDestination -> {
            Value outputs = bucket.ownOutputs(byDestination.values().iterator().next());
            sdk.updateStatus(
                    status -> status.set("message", "The bucket is ready").set("outputs", outputs));
        });
    }
}

package dev.waybill.examples.founding;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Resource;
import dev.waybill.pipeline.Workflows;
import java.util.List;
import java.util.Map;

/** Turns a request for a bucket into Terraform, and sends that to the workspace of the request's team. */
public final class BucketPipeline implements Pipeline {
    private final Cloud cloud;

    BucketPipeline(Cloud cloud) {
        this.cloud = cloud;
    }

    /** The entry point of the pipeline's container. */
    public static void main(String[] args) {
        System.exit(Workflows.builder()
                .resourceConfigure(new BucketPipeline(Cloud.AWS))
                .build()
                .execute());
    }

    @Override
    public void run(KratixSdk sdk) {
        render(sdk.readResourceInput(), sdk);
    }

    void render(Resource request, KratixSdk sdk) {
        Bucket bucket = Bucket.of(request);
        Value team = request.getValue("spec.team");
        if (team.asString().isEmpty()) {
            throw team.invalid("is empty; name the team that owns the bucket");
        }
        String terraform = bucket.configuration(cloud, request).toJson();
        try {
            sdk.writeDestinationSelectors(List.of(DestinationSelector.of(Map.of("workspace", team.asString()))));
        } catch (InvalidInputException e) {
            throw team.invalid("cannot select a workspace. " + e.getMessage());
        }
        sdk.writeOutput(bucket.fileName(), terraform);
        sdk.updateStatus(status -> status.set("message", "Sent to the " + team.asString() + " workspace"));
    }
}

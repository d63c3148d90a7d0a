package dev.waybill.examples.founding;

import dev.waybill.promise.Promise;
import dev.waybill.promise.PromiseStep;
import java.nio.file.Path;

/** Buckets as a service, each made by the Terraform workspace of the team that asked. */
public final class BucketPromise {
    private BucketPromise() {}

    /** Writes the Promise to the file that the first argument names, with the image that a second one does. */
    public static void main(String[] args) {
        if (args.length < 1 || args.length > 2 || args[0].startsWith("-")) {
            System.err.println("Usage: sdk-examples/run promise FILE [IMAGE]");
            System.exit(2);
        }
        Promise.builder(Bucket.PROMISE)
                .api("example.syntasso.io", "S3", BucketSpec.class)
                .image(args.length > 1 ? args[1] : "waybill-bucket-pipeline:0.1.0")
                .resourceConfigure(PromiseStep.of(Bucket.PIPELINE, BucketPipeline.class))
                .resourceConfigure(PromiseStep.of("outputs", OutputsPipeline.class)
                        .withPlacementOutputs("mobile-workspace", "backend-workspace", "frontend-workspace"))
                .build()
                .writeTo(Path.of(args[0]));
    }
}

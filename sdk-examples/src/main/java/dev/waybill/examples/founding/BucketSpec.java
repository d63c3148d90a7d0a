package dev.waybill.examples.founding;

import dev.waybill.schema.Choices;
import dev.waybill.schema.Description;
import dev.waybill.schema.Immutable;
import java.util.Map;
import java.util.Optional;

/** Kratix never moves a placed request, so a new team's files would go to the old team's workspace. */
record BucketSpec(
        @Description("The team that owns the bucket.") @Choices({"mobile", "backend", "frontend"}) @Immutable
        String team,

        @Description("The bucket's name; <namespace>.<name> by default.")
        Optional<String> bucketName,

        Map<String, String> tags) {}

package dev.waybill.gitstate.internal.bucket;

import dev.waybill.core.Secret;
import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;

/** How to reach S3: the caller's own client, or settings for one. What is null is left to the AWS SDK. */
public record BucketConnection(
        @Nullable S3Client client,
        @Nullable URI endpoint,
        @Nullable String region,
        boolean dualStack,
        @Nullable Supplier<AccessKey> key) {
    /** The token is for temporary credentials. */
    public record AccessKey(
            String id, Secret secret, @Nullable Secret sessionToken) {}
}

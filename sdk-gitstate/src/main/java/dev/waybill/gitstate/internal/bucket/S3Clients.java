package dev.waybill.gitstate.internal.bucket;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.gitstate.GitException;
import java.net.URI;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Makes a client that S3's kin understand too, and that leaves retrying to the store. */
final class S3Clients {
    private static final Pattern AMAZON =
            Pattern.compile("https://s3(?:\\.dualstack)?(?:[.-]([a-z]{2}(?:-[a-z]+)+-\\d+))?\\.amazonaws\\.com/?");

    private S3Clients() {}

    static S3Client create(BucketConnection connection) {
        S3ClientBuilder builder = S3Client.builder()
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false))
                .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry()));
        String region = connection.region();
        URI endpoint = connection.endpoint();
        if (endpoint != null) {
            Matcher amazon = AMAZON.matcher(endpoint.toString());
            if (amazon.matches()) {
                // Kratix's manifests name no region, and its client asks for the bucket's.
                builder.crossRegionAccessEnabled(true)
                        .dualstackEnabled(
                                connection.dualStack() || endpoint.toString().contains(".dualstack."));
                region = region != null ? region : amazon.group(1);
            } else {
                builder.endpointOverride(endpoint).forcePathStyle(true);
            }
            region = region != null ? region : System.getenv().getOrDefault("AWS_REGION", "us-east-1");
        }
        if (region != null) {
            builder.region(Region.of(region));
        }
        Supplier<BucketConnection.AccessKey> key = connection.key();
        if (key != null) {
            builder.credentialsProvider(() -> credentials(key.get()));
        }
        try {
            return builder.build();
        } catch (SdkException e) {
            throw API.gitException(
                    GitException.Reason.CONFIGURATION,
                    "Cannot make an S3 client. Give a region or an endpoint. " + e.getMessage(),
                    e);
        }
    }

    private static AwsCredentials credentials(BucketConnection.AccessKey key) {
        return key.sessionToken() == null
                ? AwsBasicCredentials.create(key.id(), key.secret().reveal())
                : AwsSessionCredentials.create(
                        key.id(), key.secret().reveal(), key.sessionToken().reveal());
    }
}

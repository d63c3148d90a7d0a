package dev.waybill.gitstate;

import dev.waybill.core.Secret;
import dev.waybill.testing.Needs;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.DeleteObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A path of one test's own on the real S3 server, and stores on it that are closed afterwards. */
final class TestBucket implements AutoCloseable {
    final URI endpoint = URI.create(Needs.service("WAYBILL_S3_ENDPOINT"));
    final String name = Needs.service("WAYBILL_S3_BUCKET");
    final String keyId = Needs.service("AWS_ACCESS_KEY_ID");
    final Secret secret = Secret.of(Needs.service("AWS_SECRET_ACCESS_KEY"));
    final String path;

    private final Map<String, String> textsByEtag = new ConcurrentHashMap<>();
    private final List<Runnable> closers = new ArrayList<>();
    private final S3Client plain = client(new ExecutionInterceptor() {});

    TestBucket() {
        this("test-" + UUID.randomUUID());
    }

    TestBucket(String path) {
        this.path = path;
    }

    /** It never pauses, so it completes another writer's change at once, even a live one's. */
    BucketStateStore.Builder builder() {
        return BucketStateStore.builder(name)
                .path(path)
                .endpoint(endpoint)
                .credentials(keyId, secret)
                .clock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
                .sleeper(pause -> {});
    }

    BucketStateStore open(BucketStateStore.Builder builder) {
        BucketStateStore store = builder.build();
        closers.add(0, store::close);
        return store;
    }

    BucketStateStore open() {
        return open(builder());
    }

    /** A store whose every request is first shown to the hook, which may change it, block or throw. */
    BucketStateStore.Builder through(UnaryOperator<SdkRequest> hook) {
        return builder().client(client(new ExecutionInterceptor() {
            @Override
            public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
                return hook.apply(context.request());
            }
        }));
    }

    S3Client client(ExecutionInterceptor interceptor) {
        S3Client client = S3Client.builder()
                .endpointOverride(endpoint)
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(keyId, secret.reveal())))
                .overrideConfiguration(settings ->
                        settings.addExecutionInterceptor(interceptor).retryStrategy(AwsRetryStrategy.doNotRetry()))
                .build();
        closers.add(client::close);
        return client;
    }

    /** The key that a request puts or deletes, unless it is the trial of conditions. */
    static Optional<String> written(SdkRequest request) {
        return request.getValueForField("Key", String.class)
                .filter(key -> (request instanceof PutObjectRequest || request instanceof DeleteObjectRequest)
                        && !key.contains("/probe-"));
    }

    Map<String, String> files() {
        return plain.listObjectsV2Paginator(request -> request.bucket(name).prefix(path + "/")).contents().stream()
                .filter(object -> !object.key().endsWith("/"))
                .collect(Collectors.toMap(object -> object.key().substring(path.length() + 1), this::text));
    }

    private String text(S3Object object) {
        if (textsByEtag.containsKey(object.eTag())) {
            return textsByEtag.get(object.eTag());
        }
        ResponseBytes<GetObjectResponse> read =
                plain.getObjectAsBytes(request -> request.bucket(name).key(object.key()));
        textsByEtag.put(read.response().eTag(), read.asUtf8String());
        return read.asUtf8String();
    }

    Map<String, String> content() {
        return Samples.content(files());
    }

    void put(String file, String text) {
        plain.putObject(request -> request.bucket(name).key(path + "/" + file), RequestBody.fromString(text));
    }

    void delete(String file) {
        plain.deleteObject(request -> request.bucket(name).key(path + "/" + file));
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
    }
}

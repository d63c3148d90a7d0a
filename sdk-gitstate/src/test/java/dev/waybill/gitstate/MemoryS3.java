package dev.waybill.gitstate;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.DeleteObjectRequest;
import software.amazon.awssdk.services.s3.model.DeleteObjectResponse;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** One bucket in memory, with S3's conditions and pages, in which a store can place very many files quickly. */
final class MemoryS3 implements S3Client {
    private static final int PAGE = 1000;

    private record Stored(SdkBytes bytes, String etag) {}

    private final NavigableMap<String, Stored> objects = new TreeMap<>();
    private long writes;

    synchronized Map<String, byte[]> objects() {
        Map<String, byte[]> copy = new HashMap<>();
        objects.forEach((key, stored) -> copy.put(key, stored.bytes().asByteArray()));
        return copy;
    }

    @Override
    public synchronized ResponseBytes<GetObjectResponse> getObjectAsBytes(GetObjectRequest request) {
        Stored stored = existing(request.key());
        return ResponseBytes.fromByteArray(
                GetObjectResponse.builder().eTag(stored.etag()).build(),
                stored.bytes().asByteArray());
    }

    @Override
    public synchronized ListObjectsV2Response listObjectsV2(ListObjectsV2Request request) {
        String from = request.continuationToken() == null ? request.prefix() : request.continuationToken();
        List<S3Object> found = objects.subMap(from, request.prefix() + Character.MAX_VALUE).entrySet().stream()
                .limit(PAGE + 1)
                .map(object -> S3Object.builder()
                        .key(object.getKey())
                        .eTag(object.getValue().etag())
                        .build())
                .toList();
        boolean cut = found.size() > PAGE;
        return ListObjectsV2Response.builder()
                .contents(cut ? found.subList(0, PAGE) : found)
                .isTruncated(cut)
                .nextContinuationToken(cut ? found.get(PAGE).key() : null)
                .build();
    }

    @Override
    public synchronized PutObjectResponse putObject(PutObjectRequest request, RequestBody body) {
        requireMatch(request.key(), request.ifMatch());
        if (request.ifNoneMatch() != null && objects.containsKey(request.key())) {
            throw refusal(412, "PreconditionFailed");
        }
        try (InputStream content = body.contentStreamProvider().newStream()) {
            Stored stored = new Stored(SdkBytes.fromInputStream(content), "\"" + ++writes + "\"");
            objects.put(request.key(), stored);
            return PutObjectResponse.builder().eTag(stored.etag()).build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized DeleteObjectResponse deleteObject(DeleteObjectRequest request) {
        requireMatch(request.key(), request.ifMatch());
        objects.remove(request.key());
        return DeleteObjectResponse.builder().build();
    }

    private void requireMatch(String key, String etag) {
        if (etag != null && !existing(key).etag().equals(etag)) {
            throw refusal(412, "PreconditionFailed");
        }
    }

    private Stored existing(String key) {
        Stored stored = objects.get(key);
        if (stored == null) {
            throw refusal(404, "NoSuchKey");
        }
        return stored;
    }

    private static RuntimeException refusal(int status, String code) {
        return S3Exception.builder()
                .statusCode(status)
                .awsErrorDetails(AwsErrorDetails.builder().errorCode(code).build())
                .build();
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {
        // It holds nothing but memory.
    }
}

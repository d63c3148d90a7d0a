package dev.waybill.gitstate.internal.bucket;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.GitException;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** The four requests that a store makes of S3. Every failure is a {@link GitException}. Thread-safe. */
public final class Bucket implements AutoCloseable {
    static final String SINGLE_WRITER =
            "If only one process ever writes to the store, declare that with singleWriter(true), or --single-writer.";

    static final String KEPT_DIRECTORY =
            "Choose another name, or first withdraw that directory's files and wait until the server drops it."
                    + " If it never does, delete the directory's key, which ends in a slash, after those of any directories in it.";

    private static final Set<String> BAD_CREDENTIALS =
            Set.of("InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "InvalidToken");
    private static final Set<String> PASSING =
            Set.of("ConditionalRequestConflict", "OperationAborted", "RequestTimeout", "IncompleteBody");

    private final S3Client client;
    private final boolean ownsClient;
    private final String name;
    private final String description;
    private final boolean conditional;
    private final Duration timeout;

    /** A socket obeys no interrupt, so the caller waits for a thread that it can leave behind. */
    private final ExecutorService requests = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "waybill-bucket-request");
        thread.setDaemon(true);
        return thread;
    });

    /** Unless {@code conditional}, writes carry no condition and always succeed. No request outlasts the timeout. */
    public Bucket(String name, BucketConnection connection, boolean conditional, Duration timeout) {
        S3Client given = connection.client();
        this.client = given != null ? given : S3Clients.create(connection);
        this.ownsClient = given == null;
        this.name = name;
        this.description = "bucket " + name + (connection.endpoint() == null ? "" : " at " + connection.endpoint());
        this.conditional = conditional;
        this.timeout = timeout;
    }

    boolean isConditional() {
        return conditional;
    }

    Optional<Blob> get(String key) {
        return getObjectOrDirectory(key).filter(blob -> !blob.isDirectory());
    }

    Optional<Blob> getObjectOrDirectory(String key) {
        return send("read", key, () -> {
            ResponseBytes<GetObjectResponse> object =
                    client.getObjectAsBytes(request -> request.bucket(name).key(key));
            return new Blob(
                    object.asByteArrayUnsafe(),
                    Objects.toString(object.response().eTag(), ""));
        });
    }

    /** ETags by key, without the markers that consoles make for folders. */
    SortedMap<String, String> list(String prefix) {
        SortedMap<String, String> etags = new TreeMap<>();
        for (String token = ""; token != null; ) {
            ListObjectsV2Request request = ListObjectsV2Request.builder()
                    .bucket(name)
                    .prefix(prefix)
                    .continuationToken(token.isEmpty() ? null : token)
                    .build();
            var page = send("list", prefix, () -> client.listObjectsV2(request));
            page.stream()
                    .flatMap(response -> response.contents().stream())
                    .filter(object -> !object.key().endsWith("/"))
                    .forEach(object -> etags.put(object.key(), Objects.toString(object.eTag(), "")));
            token = page.filter(response -> Boolean.TRUE.equals(response.isTruncated()))
                    .map(response ->
                            Objects.requireNonNull(response.nextContinuationToken(), "The server cut a listing short"))
                    .orElse(null);
        }
        return etags;
    }

    /**
     * Writes an object if it has this ETag or, given null, does not exist.
     *
     * @return its new ETag; empty if the condition failed
     */
    Optional<String> put(String key, byte[] content, @Nullable String etag) {
        PutObjectRequest.Builder request =
                PutObjectRequest.builder().bucket(name).key(key);
        if (conditional) {
            request.ifMatch(etag).ifNoneMatch(etag == null ? "*" : null);
        }
        return send("write", key, () -> client.putObject(request.build(), RequestBody.fromBytes(content)))
                .map(response -> Objects.requireNonNull(response.eTag(), "The server gave no ETag"));
    }

    /** False if the object has another ETag. */
    boolean delete(String key, String etag) {
        return send(
                        "delete",
                        key,
                        () -> client.deleteObject(
                                request -> request.bucket(name).key(key).ifMatch(conditional ? etag : null)))
                .isPresent();
    }

    /**
     * Some servers keep a directory after its last object has gone, and refuse an object of its name. This is a last
     * resort: SeaweedFS may yet sweep the directory away, and with it whatever has its name by then.
     */
    void deleteEmptyDirectory(String key) {
        if (list(key + "/").isEmpty()) {
            send(
                    "delete",
                    key + "/",
                    () -> client.deleteObject(request -> request.bucket(name).key(key + "/")));
        }
    }

    /** Empty if there is no such key, or a condition failed. */
    private <T> Optional<T> send(String verb, String key, Callable<T> request) {
        String start = "Cannot " + verb + " " + Text.quote(key) + " in " + this;
        if (requests.isShutdown()) {
            throw new WaybillException(start + ": the store is closed. Build another.");
        }
        Future<T> reply = requests.submit(request);
        try {
            return Optional.of(reply.get(timeout.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException e) {
            reply.cancel(true);
            throw API.gitException(
                    GitException.Reason.UNAVAILABLE,
                    start + ": no whole reply came within " + GoDuration.format(timeout) + ". Try again.",
                    e);
        } catch (InterruptedException e) {
            reply.cancel(true);
            Thread.currentThread().interrupt();
            throw API.gitException(GitException.Reason.INTERRUPTED, start + ": interrupted.", e);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            if (!(cause instanceof S3Exception refusal)) {
                throw unanswered(start, cause);
            }
            if (refusal.statusCode() == 412 || codeOf(refusal).equals("NoSuchKey")) {
                return Optional.empty();
            }
            throw refused(start, refusal);
        }
    }

    private static String codeOf(S3Exception refusal) {
        return Optional.ofNullable(refusal.awsErrorDetails())
                .map(AwsErrorDetails::errorCode)
                .orElse("");
    }

    private static GitException refused(String start, S3Exception refusal) {
        int status = refusal.statusCode();
        String code = codeOf(refusal);
        String said = start + ": the server answered " + status + " " + Text.quote(code) + ". ";
        if (code.equals("NoSuchBucket")) {
            return API.gitException(
                    GitException.Reason.REPOSITORY_NOT_FOUND,
                    said + "Create the bucket, or correct its name.",
                    refusal);
        } else if (status == 401 || BAD_CREDENTIALS.contains(code)) {
            return API.gitException(
                    GitException.Reason.AUTHENTICATION, said + "Check the access key and its secret.", refusal);
        } else if (status == 403) {
            return API.gitException(
                    GitException.Reason.PERMISSION_DENIED,
                    said + "Allow getting, listing, putting and deleting there.",
                    refusal);
        } else if (status == 501) {
            return API.gitException(
                    GitException.Reason.CONFIGURATION,
                    said + "It may have no conditional writes. " + SINGLE_WRITER,
                    refusal);
        } else if (status >= 500 || status == 429 || PASSING.contains(code)) {
            return API.gitException(GitException.Reason.UNAVAILABLE, said + "Try again.", refusal);
        } else if (status >= 400 && code.isEmpty()) {
            // S3 gives every refusal a code, and the SDK does not tell when the body that held it was cut short.
            return API.gitException(
                    GitException.Reason.UNAVAILABLE,
                    said + "The reply was cut short, or is not S3's. Try again, or check the endpoint.",
                    refusal);
        }
        return API.gitException(GitException.Reason.OTHER, said + refusal.getMessage(), refusal);
    }

    private static GitException unanswered(String start, Throwable failure) {
        GitException.Reason reason = GitException.Reason.CONFIGURATION;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                reason = GitException.Reason.CERTIFICATE;
                break;
            } else if (cause instanceof IOException
                    || cause instanceof XMLStreamException
                    || cause instanceof ApiCallTimeoutException
                    || cause instanceof ApiCallAttemptTimeoutException) {
                reason = GitException.Reason.UNAVAILABLE;
            }
        }
        return API.gitException(
                reason, start + ". Check the endpoint and the credentials. " + failure.getMessage(), failure);
    }

    @Override
    public void close() {
        requests.shutdownNow();
        if (ownsClient) {
            client.close();
        }
    }

    @Override
    public String toString() {
        return description;
    }
}

package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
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

/** A delivery's requests do not grow with the files that Waybill has placed in its destination. */
class BucketCostTest {
    private static final int FILES_EACH = 10;

    /** The requests of a new store's first delivery, of an update and of a withdrawal; then the keys that they listed. */
    private record Cost(int delivery, int update, int withdrawal, int listed) {}

    private final MemoryS3 memory = new MemoryS3();

    @ParameterizedTest
    @CsvSource({"mobile, 28, 11, 14", "nested, 30, 11, 12"})
    void itIsTheSameBesideAThousandAndBesideMany(String team, int delivery, int update, int withdrawal) {
        place("fleet", team, 0, 1000);
        Cost besideFew = cost(inMemory("fleet"), memory, team, "first");
        place("fleet", team, 1000, Integer.getInteger("waybill.neighbours", 3000));

        assertThat(cost(inMemory("fleet"), memory, team, "second"))
                .isEqualTo(besideFew)
                .isEqualTo(new Cost(delivery, update, withdrawal, besideFew.listed()));
        assertThat(besideFew.listed()).isLessThan(5);
    }

    /** The neighbours are placed in memory and copied, which spares the server most requests. */
    @ParameterizedTest
    @CsvSource({"mobile", "nested"})
    void itIsTheSameOnTheRealServer(String team) {
        try (TestBucket bucket = new TestBucket()) {
            S3Client real = bucket.client(new ExecutionInterceptor() {});
            place(bucket.path, team, 0, Integer.getInteger("waybill.realNeighbours", FILES_EACH));
            memory.objects().entrySet().parallelStream()
                    .forEach(object -> real.putObject(
                            request -> request.bucket(bucket.name).key(object.getKey()),
                            RequestBody.fromBytes(object.getValue())));

            assertThat(cost(bucket.builder(), real, team, "first"))
                    .isEqualTo(cost(inMemory(bucket.path), memory, team, "first"));
        }
    }

    private BucketStateStore.Builder inMemory(String path) {
        return BucketStateStore.builder("memory").path(path).client(memory);
    }

    private void place(String path, String team, int from, int to) {
        try (BucketStateStore store =
                inMemory(path).timeout(Duration.ofHours(1)).queueCapacity(to).build()) {
            Dispatcher dispatcher = Samples.dispatcher(store);
            IntStream.range(from / FILES_EACH, to / FILES_EACH)
                    .mapToObj(i -> work(
                            "n" + i,
                            team,
                            IntStream.range(0, 2 * FILES_EACH)
                                    .mapToObj(n -> "n" + i + "-" + n + ".tf")
                                    .toArray(String[]::new)))
                    .map(work -> dispatcher.deliverAsync(work, Samples.DEFAULTS))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertThat(memory.objects().keySet().stream()
                        .filter(key -> key.endsWith(".tf"))
                        .count())
                .isEqualTo(to);
    }

    private static Cost cost(BucketStateStore.Builder settings, S3Client server, String team, String request) {
        Counting counted = new Counting(server, new AtomicInteger(), new AtomicInteger());
        try (BucketStateStore store = settings.client(counted).build()) {
            Dispatcher dispatcher = Samples.dispatcher(store);
            dispatcher.deliver(work(request, team, request + ".tf", "one"));
            int delivery = counted.requests().getAndSet(0);
            dispatcher.deliver(work(request, team, request + ".tf", "two"));
            int update = counted.requests().getAndSet(0);
            dispatcher.withdraw(id(request));
            return new Cost(
                    delivery, update, counted.requests().get(), counted.listed().get());
        }
    }

    /** Any other kind of request fails, so none goes uncounted. */
    private record Counting(S3Client server, AtomicInteger requests, AtomicInteger listed) implements S3Client {
        @Override
        public ResponseBytes<GetObjectResponse> getObjectAsBytes(GetObjectRequest request) {
            requests.incrementAndGet();
            return server.getObjectAsBytes(request);
        }

        @Override
        public ListObjectsV2Response listObjectsV2(ListObjectsV2Request request) {
            requests.incrementAndGet();
            ListObjectsV2Response page = server.listObjectsV2(request);
            listed.addAndGet(page.contents().size());
            return page;
        }

        @Override
        public PutObjectResponse putObject(PutObjectRequest request, RequestBody body) {
            requests.incrementAndGet();
            return server.putObject(request, body);
        }

        @Override
        public DeleteObjectResponse deleteObject(DeleteObjectRequest request) {
            requests.incrementAndGet();
            return server.deleteObject(request);
        }

        @Override
        public String serviceName() {
            return server.serviceName();
        }

        @Override
        public void close() {
            // The server's client is its maker's to close.
        }
    }
}

package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Source;
import dev.waybill.scheduling.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.DeleteObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Writers that die, stall, lose replies or are refused, against the real S3 server. */
class BucketFaultTest {
    @AutoClose
    private final TestBucket bucket = new TestBucket();

    private final BucketStateStore store = bucket.open();
    private final Dispatcher dispatcher = Samples.dispatcher(store);

    @Test
    void aWriterThatDiesAtAnyWriteIsCompletedByTheNextOrLeavesNothing() {
        Map<String, String> old = Map.of("mobile/a.tf", "old", "mobile/stale.tf", "old");
        Map<String, String> whole = Map.of("mobile/a.tf", "new", "mobile/b.tf", "new");
        AtomicInteger left = new AtomicInteger();
        BucketStateStore.Builder mortal = bucket.through(request -> {
                    if (TestBucket.written(request).isPresent() && left.getAndDecrement() <= 0) {
                        throw new UncheckedIOException(new IOException("killed"));
                    }
                    return request;
                })
                .maxRetries(0);
        int writes = 0;
        for (; ; writes++) {
            dispatcher.deliver(work("assets", "mobile", "a.tf", "old", "stale.tf", "old"));
            left.set(writes);
            try (BucketStateStore dying = mortal.build()) {
                Samples.dispatcher(dying).deliver(work("assets", "mobile", "a.tf", "new", "b.tf", "new"));
                break;
            } catch (GitException killed) {
                assertThat(killed).hasMessageContaining("killed");
            }
            assertThat(store.drift()).as("Waybill's own reading").isEmpty();
            dispatcher.withdraw(id("unrelated"));
            assertThat(bucket.content()).as("after %d writes", writes).isEqualTo(writes == 0 ? old : whole);
            assertThat(store.drift()).isEmpty();
        }
        assertThat(writes).isGreaterThan(6);
    }

    @Test
    void aStalledWriterTakesBackWhatItWroteAfterTheRequestWasWithdrawn() {
        AtomicBoolean stalled = new AtomicBoolean();
        Dispatcher slow = through(request -> {
            if (writes(request, ".record") && !stalled.getAndSet(true)) {
                assertThat(dispatcher.withdraw(id("assets")).removed()).hasSize(1);
            }
            return request;
        });

        slow.deliver(work("assets", "mobile", "a.tf", "late"));

        assertThat(stalled).isTrue();
        assertThat(bucket.files().keySet()).allMatch(path -> path.startsWith(".waybill/"));
        assertThat(store.placements()).isEmpty();
    }

    @Test
    void aStalledWriterRestoresWhatItDeletedAfterTheRequestWasDeliveredAgain() {
        dispatcher.deliver(work("assets", "mobile", "a.tf", "same"));
        AtomicBoolean stalled = new AtomicBoolean();
        Dispatcher slow = through(request -> {
            if (writes(request, ".record") && !stalled.getAndSet(true)) {
                dispatcher.deliver(work("assets", "mobile", "a.tf", "same"));
            }
            return request;
        });

        slow.withdraw(id("assets"));

        assertThat(bucket.content()).isEqualTo(Map.of("mobile/a.tf", "same"));
        assertThat(store.placements()).hasSize(1);
        assertThat(store.drift()).isEmpty();
    }

    @Test
    void aWriterThatIsOvertakenWhileItReadsDecidesAgain() {
        AtomicBoolean overtaken = new AtomicBoolean();
        Dispatcher slow = through(request -> {
            if (writes(request, "/journal") && !overtaken.getAndSet(true)) {
                dispatcher.deliver(work("first", "mobile", "a.tf", "first"));
            }
            return request;
        });

        assertThatThrownBy(() -> slow.deliver(work("second", "mobile", "a.tf", "second")))
                .isInstanceOf(DeliveryRefusedException.class)
                .hasMessageContaining(id("first").toString());
        assertThat(bucket.content()).isEqualTo(Map.of("mobile/a.tf", "first"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/journal", "/a.tf"})
    void aLostReplyStillReportsTheChange(String object) {
        AtomicBoolean lost = new AtomicBoolean();
        S3Client lossy = bucket.client(new ExecutionInterceptor() {
            @Override
            public void afterExecution(Context.AfterExecution context, ExecutionAttributes attributes) {
                if (writes(context.request(), object) && !lost.getAndSet(true)) {
                    throw new UncheckedIOException(new IOException("reset"));
                }
            }
        });

        Delivery delivery = Samples.dispatcher(bucket.open(bucket.builder().client(lossy)))
                .deliver(work("assets", "mobile", "a.tf", "x"));

        assertThat(lost).isTrue();
        assertThat(delivery.changes()).hasSize(2);
        assertThat(bucket.content()).containsOnlyKeys("mobile/a.tf");
    }

    @Test
    void anEditThatTheServerRefusesIsUndoneAndHoldsUpNoOtherRequest() {
        dispatcher.deliver(work("assets", "mobile", "a.tf", "old"));
        Dispatcher limited = through(BucketFaultTest::forbidding);

        var before = limited.deliverAsync(work("before", "web", "before.tf", "x"), Samples.DEFAULTS);
        var refused =
                limited.deliverAsync(work("assets", "mobile", "a.tf", "new", "forbidden.tf", "x"), Samples.DEFAULTS);
        var after = limited.deliverAsync(work("after", "web", "after.tf", "x"), Samples.DEFAULTS);

        assertThatThrownBy(refused::join)
                .cause()
                .isInstanceOfSatisfying(
                        GitException.class,
                        e -> assertThat(e.reason()).isEqualTo(GitException.Reason.PERMISSION_DENIED));
        CompletableFuture.allOf(before, after).join();
        assertThat(bucket.content()).isEqualTo(Map.of("mobile/a.tf", "old", "web/before.tf", "x", "web/after.tf", "x"));
        assertThat(store.drift()).isEmpty();
    }

    @Test
    void aDirectoryThatTheServerDoesNotOwnUpToRefusesAChangeButNotItsUndoing() {
        dispatcher.deliver(work("assets", "mobile", "a", "file", "z/below.tf", "directory"));
        Map<String, String> before = bucket.content();
        Dispatcher unwarned = through(
                request -> request instanceof GetObjectRequest get && get.key().endsWith("/z")
                        ? get.copy(changed -> changed.key(get.key() + "-absent"))
                        : request);

        assertThatThrownBy(() -> unwarned.deliver(work("assets", "mobile", "a/below.tf", "directory", "z", "file")))
                .isInstanceOf(GitException.class)
                .hasMessageContaining("a directory of that name");

        assertThat(bucket.content()).isEqualTo(before);
        assertThat(dispatcher.withdraw(id("assets")).removed()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUndoingPutsAFileBackWhereTheChangeHadMadeDirectories(boolean singleWriter) {
        Dispatcher limited = Samples.dispatcher(
                bucket.open(bucket.through(BucketFaultTest::forbidding).singleWriter(singleWriter)));
        limited.deliver(work("assets", "mobile", "a", "file"));
        Work refused = work("assets", "mobile", "a/b/c/deep.tf", "x", "a/d/deep.tf", "x", "forbidden.tf", "x");

        assertThatThrownBy(() -> limited.deliver(refused)).hasMessageContaining("forbidden.tf");

        limited.deliver(work("logs", "web", "logs.tf", "x"));
        assertThat(bucket.content()).isEqualTo(Map.of("mobile/a", "file", "web/logs.tf", "x"));
    }

    /** The first reply says that there is no journal, and the second is a listing. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aReplyThatIsCutAnywhereOrAProxysTimeoutIsAPassingFault(int reply) throws IOException {
        bucket.put("mobile/a.tf", "x");
        try (LoopbackRelay relay = new LoopbackRelay(bucket.endpoint.toString(), ServerSocketFactory.getDefault())) {
            Source source = bucket.open(bucket.builder().endpoint(URI.create(relay.url("http://127.0.0.1"))))
                    .source();
            Stream<LoopbackRelay.Fault> cuts =
                    IntStream.of(200, 260, 320, 380, 420).mapToObj(bytes -> new LoopbackRelay.Fault(0, bytes, false));

            Stream.concat(cuts, Stream.of(new LoopbackRelay.Fault(408, 0, false)))
                    .forEach(fault -> {
                        relay.spoil(reply, fault);
                        assertThatThrownBy(source::revision, "%s", fault)
                                .isInstanceOfSatisfying(
                                        GitException.class,
                                        e -> assertThat(e.isRetryable())
                                                .as(e.getMessage())
                                                .isTrue());
                    });
            assertThat(source.revision()).isEqualTo(store.source().revision());
        }
    }

    @Test
    void theTimeoutEndsAStalledReadingOfTheSource() throws IOException {
        try (LoopbackRelay relay = new LoopbackRelay(bucket.endpoint.toString(), ServerSocketFactory.getDefault())) {
            BucketStateStore.Builder hasty = bucket.builder()
                    .endpoint(URI.create(relay.url("http://127.0.0.1")))
                    .timeout(Duration.ofMillis(300));
            relay.spoil(1, new LoopbackRelay.Fault(0, 10, true));

            assertThatThrownBy(bucket.open(hasty).source()::revision).hasMessageContaining("within 300ms");
        }
    }

    @Test
    void aReadThatFailsOnceIsTriedAgain() {
        AtomicBoolean failed = new AtomicBoolean();
        Dispatcher shaky = through(request -> {
            if (request instanceof ListObjectsV2Request && !failed.getAndSet(true)) {
                throw S3Exception.builder().statusCode(503).build();
            }
            return request;
        });

        shaky.deliver(work("assets", "mobile", "a.tf", "x"));

        assertThat(failed).isTrue();
        assertThat(bucket.content()).containsOnlyKeys("mobile/a.tf");
    }

    @ParameterizedTest
    @ValueSource(strings = {"If-None-Match on PUT", "If-Match on PUT", "If-Match on DELETE"})
    void aServerThatIgnoresAConditionNeedsASingleWriter(String ignored) {
        BucketStateStore.Builder careless = bucket.through(request -> {
            if (request instanceof PutObjectRequest put) {
                return put.copy(changed -> changed.ifMatch(ignored.equals("If-Match on PUT") ? null : put.ifMatch())
                        .ifNoneMatch(ignored.equals("If-None-Match on PUT") ? null : put.ifNoneMatch()));
            }
            return request instanceof DeleteObjectRequest delete && ignored.endsWith("DELETE")
                    ? delete.copy(changed -> changed.ifMatch(null))
                    : request;
        });
        Work work = work("assets", "mobile", "a.tf", "x");

        assertThatThrownBy(() -> Samples.dispatcher(bucket.open(careless)).deliver(work))
                .isInstanceOf(GitException.class)
                .hasMessageContainingAll(ignored, "singleWriter(true)");
        assertThat(bucket.files()).isEmpty();

        Samples.dispatcher(bucket.open(careless.singleWriter(true))).deliver(work);
        assertThat(bucket.content()).containsOnlyKeys("mobile/a.tf");
    }

    @ParameterizedTest
    @ValueSource(strings = {"not JSON", "{\"version\":2}\n"})
    void aDamagedOrNewerJournalIsRefusedAndKept(String journal) {
        bucket.put(".waybill/journal", journal);

        assertThatThrownBy(() -> dispatcher.deliver(work("assets", "mobile", "a.tf", "x")))
                .hasMessageContaining(".waybill/journal");
        assertThat(bucket.files()).isEqualTo(Map.of(".waybill/journal", journal));
    }

    private Dispatcher through(UnaryOperator<SdkRequest> hook) {
        return Samples.dispatcher(bucket.open(bucket.through(hook)));
    }

    private static SdkRequest forbidding(SdkRequest request) {
        if (writes(request, "forbidden.tf")) {
            throw S3Exception.builder().statusCode(403).build();
        }
        return request;
    }

    private static boolean writes(SdkRequest request, String keyEnd) {
        return TestBucket.written(request).filter(key -> key.endsWith(keyEnd)).isPresent();
    }
}

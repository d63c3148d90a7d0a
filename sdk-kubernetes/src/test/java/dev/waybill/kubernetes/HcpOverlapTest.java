package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.HcpScene.MODULE;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.pass.Pass;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A second operator comes to a module while a request of the first is held up on its way to the server. */
class HcpOverlapTest {
    private static final Duration PAST_THE_LEASE = Duration.ofSeconds(40);
    private static final String UPLOADS = "/configuration-versions";

    @AutoClose
    private final HcpScene scene = new HcpScene(HcpScene.Crds.OURS);

    @AutoClose
    private final SlowRoad road = new SlowRoad();

    private final TestCluster cluster = scene.cluster;
    private final String network = scene.fake.createWorkspace("network", Map.of("auto-apply", true));
    private final SetClock clock = new SetClock();

    @Test
    void aChangeThatOutlastsTheLeaseKeepsTheSecondOut() {
        startFirst(UPLOADS);
        Value claimed = state();
        clock.passTheLease();
        eventually(() -> assertThat(state()).isNotEqualTo(claimed));

        startSecond(clock);
        assertThat(cluster.awaitReason(MODULE, "it", "InProgress")).contains("Another controller");
        road.close();

        assertAppliedOnce();
    }

    @Test
    void theFirstStopsWhenItsClaimHasBeenTaken() {
        startFirst(UPLOADS);
        startSecond(Clock.offset(clock, PAST_THE_LEASE));
        cluster.awaitReady(MODULE, "it");

        clock.passTheLease();
        scene.awaitEvent("it", "could not be renewed");
        road.close();

        assertAppliedOnce();
    }

    @Test
    void aStoppedOperatorKeepsItsClaimForTheRequestThatIsOnItsWay() {
        startFirst("/runs").close();

        startSecond(clock);
        assertThat(cluster.awaitReason(MODULE, "it", "InProgress")).contains("Another controller");
        road.close();
        eventually(() -> assertThat(scene.runs(network)).isNotEmpty());
        clock.passTheLease();

        assertAppliedOnce();
    }

    /** Returns once its first POST to such a path is held up. */
    private WaybillOperator startFirst(String pathEnd) {
        OkHttpClient http = new OkHttpClient.Builder()
                .addInterceptor(chain -> road.carry(chain, pathEnd))
                .build();
        TfeControllers controllers = HcpScene.controllers(scene.fake.address())
                .kinds("Module")
                .client(client -> client.httpClient(http))
                .build();
        scene.create(MODULE, "it", "workspace: {name: network}\nmodule: {source: ./vpc}");
        WaybillOperator first = cluster.start(cluster.operator(controllers).clock(clock));
        eventually(() -> assertThat(road.entered).isDone());
        return first;
    }

    private void startSecond(Clock itsClock) {
        cluster.start(scene.operator("Module").clock(itsClock));
    }

    private Value state() {
        return cluster.find(MODULE, "it").orElseThrow().get(Value.pathOf("metadata", "annotations", Pass.STATE));
    }

    private void assertAppliedOnce() {
        cluster.awaitReady(MODULE, "it");
        assertThat(scene.runs(network)).containsExactly("applied");
    }

    /** Holds a request until it is closed, and then delivers it even if its sender has given up. */
    private static final class SlowRoad implements AutoCloseable {
        final CompletableFuture<Boolean> entered = new CompletableFuture<>();
        private final CompletableFuture<Boolean> cleared = new CompletableFuture<>();

        Response carry(Interceptor.Chain chain, String pathEnd) throws IOException {
            var request = chain.request();
            if (!request.method().equals("POST") || !request.url().encodedPath().endsWith(pathEnd)) {
                return chain.proceed(request);
            }
            entered.complete(true);
            cleared.join();
            return new OkHttpClient().newCall(request).execute();
        }

        @Override
        public void close() {
            cleared.complete(true);
        }
    }

    private static final class SetClock extends Clock {
        private Instant now = Instant.now();

        synchronized void passTheLease() {
            now = now.plus(PAST_THE_LEASE);
        }

        @Override
        public synchronized Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    }
}

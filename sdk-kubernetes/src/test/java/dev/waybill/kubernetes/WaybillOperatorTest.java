package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.HcpScene.PROJECT;
import static dev.waybill.kubernetes.HcpScene.WORKSPACE;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.HcpScene.Crds;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testkit.Fault;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WaybillOperatorTest {
    private final HcpScene scene = new HcpScene(Crds.OURS);
    private final TestCluster cluster = scene.cluster;

    @AfterEach
    void stop() {
        scene.close();
    }

    @Test
    void aShardHandlesOnlyItsOwnObjects() {
        scene.create(PROJECT, "other", "name: other");
        scene.create(PROJECT, scene.manifest(PROJECT, "own", "name: own").with("metadata.labels.shard", "a"));
        cluster.start(scene.operator("Project").labelSelector("shard=a"));

        cluster.awaitReady(PROJECT, "own");
        assertThat(cluster.find(PROJECT, "other").orElseThrow().has("metadata.finalizers"))
                .isFalse();

        scene.patch(PROJECT, "other", "metadata: {labels: {shard: a}}");
        cluster.awaitReady(PROJECT, "other");
    }

    @Test
    void objectsThatShareATokenShareAClientForTheOperatorsOwnAddress() {
        AtomicInteger clients = new AtomicInteger();
        TfeControllers controllers = HcpScene.controllers(scene.fake.address())
                .client(client -> clients.incrementAndGet())
                .build();
        clients.set(0);
        cluster.start(cluster.operator(controllers));
        scene.secret("copy", "token", scene.fake.token().reveal());
        scene.create(PROJECT, "one", "name: one");
        scene.create(
                WORKSPACE, scene.manifest(WORKSPACE, "two", "name: two").with("spec.token.secretKeyRef.name", "copy"));
        cluster.awaitReady(PROJECT, "one");
        cluster.awaitReady(WORKSPACE, "two");
        assertThat(clients).hasValue(1);

        String rotated = scene.fake.person().token().reveal();
        scene.secret("copy", "token", rotated);
        eventually(() -> assertThat(scene.fake.requests())
                .anyMatch(request -> request.header("Authorization").equals(Optional.of("Bearer " + rotated))));
        scene.patch(PROJECT, "one", "spec: {name: renamed}");
        cluster.awaitReady(PROJECT, "one");
        assertThat(clients).hasValue(2);
    }

    @Test
    void aPassIsNotRepeatedForItsOwnWritesAndAnIdleOneWritesNothing() {
        MeterRegistry meters = new SimpleMeterRegistry();
        scene.create(WORKSPACE, "app", "name: app");
        WaybillOperator first = cluster.start(scene.operator("Workspace").meterRegistry(meters));
        Value settled = cluster.awaitReady(WORKSPACE, "app");
        scene.create(WORKSPACE, "later", "name: later");
        cluster.awaitReady(WORKSPACE, "later");
        scene.deleteAndAwait(WORKSPACE, "later");
        first.close();
        assertThat(meters.get("waybill.passes").tag("reason", "Synced").timer().count())
                .isEqualTo(2);

        scene.fake.clearRequests();
        WaybillOperator second = cluster.start(scene.operator("Workspace").resync(Duration.ofMillis(50)));
        eventually(() -> assertThat(scene.fake.requests("GET", "/workspaces/*")).hasSizeGreaterThan(3));
        second.close();

        assertThat(scene.fake.requests())
                .allMatch(request -> request.method().equals("GET"))
                .hasSizeLessThanOrEqualTo(
                        6 * scene.fake.requests("GET", "/workspaces/*").size());
        assertThat(cluster.find(WORKSPACE, "app")).contains(settled);
    }

    @Test
    void anObjectMadeAnewWhileTheNewsOfItsDeletionWaitsForAWorkerIsTakenUp() {
        CompletableFuture<Boolean> busy = new CompletableFuture<>();
        CompletableFuture<Boolean> free = new CompletableFuture<>();
        OkHttpClient held = new OkHttpClient.Builder()
                .addInterceptor(chain -> {
                    busy.complete(true);
                    free.join();
                    return chain.proceed(chain.request());
                })
                .build();
        cluster.start(cluster.operator(HcpScene.controllers(scene.fake.address())
                .kinds("Project")
                .workers(1)
                .client(client -> client.httpClient(held))
                .build()));
        scene.create(
                PROJECT, scene.manifest(PROJECT, "app", "name: app").with("spec.token.secretKeyRef.name", "missing"));
        cluster.awaitReason(PROJECT, "app", "Invalid");

        try {
            scene.create(PROJECT, "slow", "name: slow");
            eventually(() -> assertThat(busy).isDone());
            scene.patch(PROJECT, "app", "metadata: {finalizers: null}");
            scene.deleteAndAwait(PROJECT, "app");
            scene.create(PROJECT, "app", "name: app");
        } finally {
            free.complete(true);
        }

        cluster.awaitReady(PROJECT, "app");
    }

    @Test
    void anOutageIsReportedAndRetried() {
        scene.fake.inject(Fault.status(503).on("GET", "/organizations/**").times(1));
        cluster.start(cluster.operator(HcpScene.controllers(scene.fake.address())
                .kinds("Project")
                .client(client -> client.maxRetries(0))
                .build()));
        scene.create(PROJECT, "one", "name: one");

        cluster.awaitReady(PROJECT, "one");
        assertThat(cluster.events("one")).anyMatch(event -> event.startsWith("Error: ") && event.contains("503"));
    }

    @Test
    void aReferenceCannotLeaveItsNamespaceAndANewerStateIsRefused() {
        scene.start("Project");
        scene.create(
                PROJECT,
                scene.manifest(PROJECT, "path", "name: path")
                        .with("spec.token.secretKeyRef.name", "../../" + cluster.namespace() + "/secrets/tfe"));
        scene.create(
                PROJECT,
                scene.manifest(PROJECT, "future", "name: future")
                        .with("metadata.annotations", Map.of("waybill.dev/state", "{\"version\":2}")));

        assertThat(cluster.awaitReason(PROJECT, "path", "Invalid")).contains("not the name of a Secret");
        assertThat(cluster.awaitReason(PROJECT, "future", "Invalid")).contains("newer Waybill");
        assertThat(scene.fake.requests()).isEmpty();
        scene.deleteAndAwait(PROJECT, "path");
        scene.deleteAndAwait(PROJECT, "future");
    }

    @Test
    void aLeaderThatStopsOrLosesItsLeaseMakesWayAndLeavesNoThread() {
        Set<Thread> ofEarlierTests = Thread.getAllStackTraces().keySet();
        WaybillOperator first = candidate();
        eventually(() -> assertThat(first.isLeading()).isTrue());
        WaybillOperator second = candidate();
        assertThat(HcpScene.get(first, "/healthz") + HcpScene.get(second, "/readyz"))
                .isEqualTo("ok\nok\n");

        first.close();
        scene.create(PROJECT, "one", "name: one");
        cluster.awaitReady(PROJECT, "one");

        ResourceType lease = new ResourceType("coordination.k8s.io/v1", "Lease", "leases");
        scene.patch(lease, "waybill-hcp", "spec: {holderIdentity: another, leaseDurationSeconds: 3600}");
        eventually(() -> assertThat(second.isLeading()).isFalse());
        scene.patch(PROJECT, "one", "spec: {name: renamed}");
        scene.delete(lease, "waybill-hcp");
        assertThat(scene.readyStatus(PROJECT, "one", "name")).isEqualTo("renamed");

        second.close();
        assertThat(second.isHealthy()).isFalse();
        eventually(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !ofEarlierTests.contains(thread))
                .extracting(Thread::getName)
                .noneMatch(name -> name.startsWith("waybill-") || name.startsWith("Timer-")));
    }

    @Test
    void startingSaysWhatIsMissing() {
        TfeControllers projects =
                HcpScene.controllers(scene.fake.address()).kinds("Project").build();

        assertThatThrownBy(WaybillOperator.builder(cluster.serviceAccount).add(projects)::start)
                .isInstanceOf(WaybillException.class)
                .hasMessageContainingAll("forbidden", "projects", "cluster scope");
        assertThatThrownBy(cluster.operator(projects).leaderElection(cluster.namespace(), "other")::start)
                .hasMessageContainingAll("forbidden", "leases");
        assertThatThrownBy(cluster.operator(projects).labelSelector("a in b")::start)
                .hasMessageContaining("unable to parse");
        assertThatThrownBy(cluster.operator(projects).add(projects)::start).hasMessageContaining("once");
        assertThatThrownBy(() -> HcpScene.controllers(scene.fake.address()).kinds("Stack"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("Stack", "Workspace");
    }

    @Test
    void theShippedManifestsPassStrictValidation() {
        String applied = cluster.kube.kubectl(
                "", "apply", "--dry-run=server", "--validate=strict", "--recursive", "-f", HcpScene.DEPLOY.toString());

        assertThat(applied).contains("deployment.apps/waybill-hcp", "workspaces.app.terraform.io");
    }

    private WaybillOperator candidate() {
        return cluster.start(scene.operator("Project")
                .leaderElection(cluster.namespace(), "waybill-hcp")
                .leaseDuration(Duration.ofSeconds(4))
                .endpoint(HcpScene.ANY_PORT));
    }
}

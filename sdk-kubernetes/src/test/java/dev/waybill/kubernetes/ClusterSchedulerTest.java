package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TestCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.WaybillException;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Destinations are cluster-wide, so each test names and labels its own after its namespace. */
class ClusterSchedulerTest {
    private final Kube kube = new Kube();
    private final String own = kube.namespace();

    ClusterSchedulerTest() {
        kube.defineKind("platform.kratix.io", "Destination", "destinations", false);
    }

    @AfterEach
    void removeDestinations() {
        kube.kubectl("", "delete", "destinations.platform.kratix.io", "-l", "test=" + own);
    }

    @Test
    void followsTheClusterAndLeavesOutOnlyWhatIsInvalid() {
        kube.apply(destination("a", "path: a") + destination("b", "path: ../b"));
        try (KubernetesClient client = TestCluster.client(Needs.service("WAYBILL_KUBE_TOKEN"));
                ClusterScheduler destinations = ClusterScheduler.watch(client)) {
            Scheduler first = destinations.current();

            assertThat(paths(first)).containsExactly("a");
            assertThat(destinations.problems().get(own + "-b")).contains("../b");
            assertThat(destinations.isWatching()).isTrue();

            kube.apply(destination("b", "path: b") + destination("c", "path: /a/"));
            eventually(() -> assertThat(destinations.problems()).containsKey(own + "-c"));

            assertThat(paths(destinations.current())).containsExactly("a", "b");
            assertThat(destinations.problems().get(own + "-c")).contains("same state store as " + own + "-a");
            assertThat(destinations.problems()).doesNotContainKey(own + "-b");

            kube.kubectl("", "delete", "destinations.platform.kratix.io", own + "-a");
            eventually(() -> assertThat(paths(destinations.current())).containsExactly("b", "/a/"));

            assertThat(paths(first)).containsExactly("a");
        }
    }

    @Test
    void saysSoWhenItMayNotWatchOrIsClosed() {
        kube.kubectl("", "create", "serviceaccount", "nobody");
        try (KubernetesClient nobody = TestCluster.client(
                        kube.kubectl("", "create", "token", "nobody").strip());
                KubernetesClient admin = TestCluster.client(Needs.service("WAYBILL_KUBE_TOKEN"))) {
            ClusterScheduler closed = ClusterScheduler.watch(admin);
            closed.close();

            assertThatThrownBy(() -> ClusterScheduler.watch(nobody))
                    .isInstanceOf(WaybillException.class)
                    .hasMessageContainingAll("forbidden", "may list and watch");
            assertThatThrownBy(closed::current).hasMessageContaining("closed");
            assertThat(closed.isWatching()).isFalse();
        }
    }

    private List<String> paths(Scheduler scheduler) {
        return scheduler.destinations().stream()
                .filter(destination -> destination.name().startsWith(own))
                .map(Destination::path)
                .toList();
    }

    private String destination(String name, String fields) {
        return """
                apiVersion: platform.kratix.io/v1alpha1
                kind: Destination
                metadata: {name: %1$s-%2$s, labels: {test: %1$s}}
                spec: {stateStoreRef: {kind: GitStateStore, name: %1$s}, %3$s}
                ---
                """.formatted(own, name, fields);
    }
}

package dev.waybill.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.pipeline.Condition;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.pipeline.Resource;
import dev.waybill.pipeline.Status;
import dev.waybill.testing.Kube;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Against the real API server, with no more rights than the publisher's documentation asks for. */
class KubernetesStatusPublisherTest {
    private static final String GROUP = "publisher.waybill.test";

    private static Kube kube;
    private static KubernetesClient client;

    @BeforeAll
    static void makeAnAccount() {
        kube = new Kube();
        kube.defineKind(GROUP, "Cactus", "cacti", true);
        kube.defineKind(GROUP, "Promise", "promises", false);
        kube.apply("""
                apiVersion: v1
                kind: ServiceAccount
                metadata: {name: service}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: %1$s}
                rules:
                - {apiGroups: [%2$s], resources: [cacti, promises], verbs: [get]}
                - {apiGroups: [%2$s], resources: [cacti/status, promises/status], verbs: [patch]}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
                subjects: [{kind: ServiceAccount, name: service, namespace: %1$s}]
                """.formatted(kube.namespace(), GROUP));
        client = TestCluster.client(
                kube.kubectl("", "create", "token", "service").strip());
    }

    @AfterAll
    static void closeClient() {
        if (client != null) {
            client.close();
        }
    }

    @Test
    void changesOnlyItsOwnKeysAndFindsThePluralItself() {
        Resource request = create("Cactus", "own-keys");
        kube.patchStatus(address(request), "{\"theirs\":1,\"ours\":{\"kept\":true,\"old\":true}}");

        sdk(Map.of())
                .publishStatus(request, Status.empty().set("ours.old", null).set("ours.new", "yes"));

        assertThat(kube.get(address(request)).get("status"))
                .isEqualTo(Json.parse("{\"theirs\":1,\"ours\":{\"kept\":true,\"new\":\"yes\"}}"));
    }

    @Test
    void worksForAPromiseWhichHasNoNamespace() {
        Resource promise = create("Promise", kube.namespace());

        sdk(Map.of("KRATIX_CRD_PLURAL", "promises"))
                .publishStatus(promise, Status.empty().set("a", 1));
        sdk(Map.of()).publishStatus(promise, Status.empty().set("b", 2));

        assertThat(kube.get(address(promise)).get("status")).isEqualTo(Json.parse("{\"a\":1,\"b\":2}"));
    }

    @Test
    void keepsOtherWritersConditionsEvenInARace() {
        Resource request = create("Cactus", "race");
        kube.patchStatus(address(request), "{\"conditions\":[{\"type\":\"Kratix\",\"status\":\"True\"}]}");
        KratixSdk sdk = sdk(Map.of("KRATIX_CRD_PLURAL", "cacti"));

        List<CompletableFuture<Void>> writers = IntStream.range(0, 6)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> sdk.publishStatus(request, Status.empty().setCondition(Condition.of("C" + i, true))),
                        task -> new Thread(task).start()))
                .toList();
        writers.forEach(CompletableFuture::join);

        assertThat(kube.get(address(request)).get("status.conditions").asList())
                .extracting(condition -> condition.get("type").asString())
                .containsExactlyInAnyOrder("Kratix", "C0", "C1", "C2", "C3", "C4", "C5");
    }

    @Test
    void aMissingObjectIsAFailureThatNamesIt() {
        Resource gone = Resource.of(manifest("Cactus", "gone").with("metadata.namespace", kube.namespace()));

        assertThatThrownBy(
                        () -> sdk(Map.of()).publishStatus(gone, Status.empty().set("a", 1)))
                .isInstanceOf(WaybillException.class)
                .hasMessageContainingAll("Cannot publish the status", "gone");
    }

    private static KratixSdk sdk(Map<String, String> environment) {
        return KratixSdk.builder()
                .environment(environment)
                .statusPublisher(KubernetesStatusPublisher.of(client))
                .build();
    }

    private static Resource create(String kind, String name) {
        kube.apply(manifest(kind, name).toJson());
        return Resource.of(kube.get(kind + "." + GROUP + "/" + name));
    }

    private static Value manifest(String kind, String name) {
        return Value.of(Map.of("apiVersion", GROUP + "/v1alpha1", "kind", kind, "metadata", Map.of("name", name)));
    }

    private static String address(Resource resource) {
        return resource.getGroupVersionKind().kind() + "." + GROUP + "/" + resource.getName();
    }
}

package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.testing.Kube;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against the real API server, as a service account with the rights that Kratix gives a pipeline. */
class PublishStatusTest {
    private static final String GROUP = "status.waybill.test";

    @TempDir
    static Path pod;

    private static Kube kube;
    private static Map<String, String> podVariables;

    @BeforeAll
    static void makeAPipelinesAccount() throws IOException {
        kube = new Kube();
        kube.defineKind(GROUP, "Bucket", "buckets", true);
        kube.defineKind(GROUP, "Promise", "promises", false);
        kube.apply("""
                apiVersion: v1
                kind: ServiceAccount
                metadata: {name: pipeline}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: %1$s}
                rules:
                - apiGroups: [%2$s]
                  resources: [buckets, buckets/status, promises, promises/status]
                  verbs: [get, list, patch]
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
                subjects: [{kind: ServiceAccount, name: pipeline, namespace: %1$s}]
                """.formatted(kube.namespace(), GROUP));
        podVariables = kube.mountServiceAccount("pipeline", pod.resolve("account"));
    }

    @Test
    void changesOnlyItsOwnKeysOfARequest() {
        Resource request = create("Bucket", "own-keys");
        kube.patchStatus(address(request), "{\"theirs\":1,\"ours\":{\"kept\":true,\"old\":true}}");

        sdk("buckets")
                .publishStatus(request, Status.empty().set("ours.old", null).set("ours.new", "yes"));

        assertThat(kube.get(address(request)).get("status"))
                .isEqualTo(Json.parse("{\"theirs\":1,\"ours\":{\"kept\":true,\"new\":\"yes\"}}"));
        assertThat(pod.resolve("metadata")).doesNotExist();
    }

    @Test
    void worksForAPromiseWhichHasNoNamespace() {
        Resource promise = create("Promise", kube.namespace());

        sdk("promises").publishStatus(promise, Status.empty().set("message", "installing"));

        assertThat(kube.get(address(promise)).get("status.message").asString()).isEqualTo("installing");
    }

    @Test
    void keepsOtherWritersConditionsEvenInARace() {
        Resource request = create("Bucket", "race");
        kube.patchStatus(address(request), "{\"conditions\":[{\"type\":\"Kratix\",\"status\":\"True\"}]}");
        KratixSdk sdk = sdk("buckets");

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
    void aMissingObjectKeepsTheServersWords() {
        Resource gone = Resource.of(manifest("Bucket", "gone").with("metadata.namespace", kube.namespace()));

        assertThatThrownBy(() -> sdk("buckets").publishStatus(gone, Status.empty()))
                .isInstanceOf(WaybillException.class)
                .hasMessageContainingAll("404", "\"gone\" not found");
    }

    @Test
    void readsAndListsWhatTheAccountMay() {
        create("Bucket", "listed");
        kube.kubectl("", "label", "buckets." + GROUP + "/listed", "kratix.io/team=mobile");
        Cluster cluster = sdk("buckets").cluster();

        assertThat(cluster.list(GROUP + "/v1alpha1", "buckets", kube.namespace(), Map.of("kratix.io/team", "mobile")))
                .extracting(bucket -> bucket.get("metadata.name").asString())
                .containsExactly("listed");
        assertThat(cluster.read(GROUP + "/v1alpha1", "buckets", kube.namespace(), "listed"))
                .isPresent();
        assertThat(cluster.read(GROUP + "/v1alpha1", "buckets", kube.namespace(), "listed?watch=true"))
                .isEmpty();
    }

    @Test
    void aRefusalNamesTheRemedyAndNotTheToken() throws IOException {
        String token = Files.readString(pod.resolve("account/token")).strip();

        assertThatThrownBy(() -> sdk("buckets").cluster().read("v1", "secrets", kube.namespace(), "any"))
                .hasMessageContainingAll("403", "is forbidden", "rbac")
                .hasMessageNotContaining(token);
    }

    private static KratixSdk sdk(String plural) {
        Map<String, String> environment = new HashMap<>(podVariables);
        environment.put("KRATIX_CRD_PLURAL", plural);
        return KratixSdk.builder()
                .metadataDir(pod.resolve("metadata"))
                .serviceAccountDir(pod.resolve("account"))
                .environment(environment)
                .build();
    }

    private static Value manifest(String kind, String name) {
        return Value.of(Map.of("apiVersion", GROUP + "/v1alpha1", "kind", kind, "metadata", Map.of("name", name)));
    }

    private static Resource create(String kind, String name) {
        kube.apply(manifest(kind, name).toJson());
        return Resource.of(kube.get(kind + "." + GROUP + "/" + name));
    }

    private static String address(Resource resource) {
        return resource.getGroupVersionKind().kind() + "." + GROUP + "/" + resource.getName();
    }
}

package dev.waybill.examples.bench.operator;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** Workspace objects in a namespace of their own, which goes with them. */
final class Fleet implements AutoCloseable {
    private static final String API_VERSION = "app.terraform.io/v1alpha2";

    final String namespace = "waybill-bench-" + UUID.randomUUID();
    private final String workspaces = "/apis/" + API_VERSION + "/namespaces/" + namespace + "/workspaces";
    private final KubernetesClient cluster;

    Fleet(KubernetesClient cluster) {
        this.cluster = cluster;
        cluster.raw("/api/v1/namespaces", "POST", named(namespace).toJson());
    }

    void create(int size, String organization, Secret token) {
        cluster.raw(
                "/api/v1/namespaces/" + namespace + "/secrets",
                "POST",
                named("tfe").with("stringData.token", token.reveal()).toJson());
        IntStream.range(0, size).parallel().forEach(index -> {
            Value workspace = named("team-" + index)
                    .with("apiVersion", API_VERSION)
                    .with("kind", "Workspace")
                    .with("spec.organization", organization)
                    .with("spec.token.secretKeyRef", Map.of("name", "tfe", "key", "token"))
                    .with("spec.name", "team-" + index)
                    .with("spec.terraformVariables", List.of(Map.of("name", "region", "value", "eu-west-1")));
            cluster.raw(workspaces, "POST", workspace.toJson());
        });
    }

    /** Under either set of CRDs, an object is ready if its generation is observed and no condition says otherwise. */
    void requireReady() {
        for (Value object : list()) {
            boolean ready = object.find("status.observedGeneration").equals(object.find("metadata.generation"))
                    && object.find("status.conditions[0].status")
                            .map(Value::asString)
                            .orElse("True")
                            .equals("True");
            if (!ready) {
                throw new WaybillException(object.get("metadata.name") + " is not ready: " + object.find("status"));
            }
        }
    }

    private List<Value> list() {
        return Json.parse(cluster.raw(workspaces)).get("items").asList();
    }

    private static Value named(String name) {
        return Value.emptyMap().with("metadata.name", name);
    }

    /** The operator has stopped, and a bare API server collects no garbage, so everything is removed by hand. */
    @Override
    public void close() {
        var objects =
                cluster.genericKubernetesResources(API_VERSION, "Workspace").inNamespace(namespace);
        objects.list().getItems().parallelStream()
                .forEach(object -> objects.resource(object)
                        .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\":{\"finalizers\":null}}"));
        objects.delete();
        cluster.v1().events().inNamespace(namespace).delete();
        cluster.secrets().inNamespace(namespace).delete();
        cluster.namespaces().withName(namespace).delete();
    }
}

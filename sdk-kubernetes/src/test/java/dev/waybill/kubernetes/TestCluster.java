package dev.waybill.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A namespace of the real API server, where operators run as the shipped service account and with its rights only. */
final class TestCluster implements AutoCloseable {
    /** Outlasts a stopped controller's claim followed by the search for a run whose creation got no answer. */
    private static final Duration PATIENCE = Duration.ofSeconds(150);

    final Kube kube = new Kube();
    final KubernetesClient admin = client(Needs.service("WAYBILL_KUBE_TOKEN"));
    final String token;
    final KubernetesClient serviceAccount;
    private final Deque<WaybillOperator> operators = new ArrayDeque<>();

    /** Applies a file of one ServiceAccount with its Roles and RoleBindings, whatever namespace it names. */
    TestCluster(Path rbac) {
        List<Value> objects = Yaml.standard().readManifests(rbac);
        kube.apply(objects.stream()
                .map(object -> object.without("metadata.namespace"))
                .map(object -> object.has("subjects") ? object.with("subjects[0].namespace", namespace()) : object)
                .map(Value::toJson)
                .collect(Collectors.joining("\n")));
        String account = objects.stream()
                .filter(object -> object.get("kind").asString().equals("ServiceAccount"))
                .findFirst()
                .orElseThrow()
                .get("metadata.name")
                .asString();
        token = kube.kubectl("", "create", "token", account).strip();
        serviceAccount = client(token);
        // The API server learns of a binding a moment after storing it, and an operator that is refused does not start.
        eventually(() -> assertThat(new Cluster(serviceAccount).mayList(ResourceType.SECRET.path(namespace())))
                .isTrue());
    }

    static KubernetesClient client(String token) {
        return new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl(Needs.service("WAYBILL_KUBE_URL"))
                        .withCaCertFile(Needs.service("WAYBILL_KUBE_CA"))
                        .withOauthToken(token)
                        .build())
                .build();
    }

    /** Installs the CRDs in a file or directory in place of any others of their names. Objects are kept. */
    static void installCrds(Path crds) {
        try (KubernetesClient admin = client(Needs.service("WAYBILL_KUBE_TOKEN"))) {
            String collection = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
            for (Value crd : Yaml.standard().readManifests(crds)) {
                String path = collection + "/" + crd.get("metadata.name").asString();
                String old = admin.raw(path);
                if (old == null) {
                    admin.raw(collection, "POST", crd.toJson());
                } else {
                    Value version = Json.parse(old).get("metadata.resourceVersion");
                    admin.raw(
                            path,
                            "PUT",
                            crd.with("metadata.resourceVersion", version).toJson());
                }
                String served = "/apis/%s/%s/%s?limit=1"
                        .formatted(
                                crd.get("spec.group").asString(),
                                crd.get("spec.versions[0].name").asString(),
                                crd.get("spec.names.plural").asString());
                eventually(() -> assertThat(admin.raw(served)).isNotNull());
            }
        }
    }

    /** Repeats assertions until they hold. */
    static void eventually(Runnable assertions) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                assertions.run();
                return;
            } catch (AssertionError notYet) {
                if (Instant.now().isAfter(deadline)) {
                    throw notYet;
                }
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        }
    }

    String namespace() {
        return kube.namespace();
    }

    /** An operator for this namespace, to adjust and pass to {@link #start}. */
    WaybillOperator.Builder operator(Controllers controllers) {
        return WaybillOperator.builder(serviceAccount).add(controllers).namespace(namespace());
    }

    /** The service account's client, for a controller that dies at a write and does nothing from then on. */
    KubernetesClient dyingAfter(AtomicInteger writesLeft) {
        return (KubernetesClient) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {KubernetesClient.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("raw")
                            && arguments.length == 3
                            && (arguments[1].equals("GET") ? writesLeft.get() : writesLeft.decrementAndGet()) < 0) {
                        throw new KubernetesClientException("The controller has died");
                    }
                    try {
                        return method.invoke(serviceAccount, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    WaybillOperator start(WaybillOperator.Builder operator) {
        operators.push(operator.start());
        return operators.element();
    }

    Optional<Value> find(ResourceType type, String name) {
        return new Cluster(admin).find(type, namespace(), name);
    }

    Value await(ResourceType type, String name, Predicate<Value> wanted) {
        Value[] last = new Value[1];
        try {
            eventually(() -> {
                last[0] = find(type, name).orElse(null);
                assertThat(last[0] != null && wanted.test(last[0])).isTrue();
            });
        } catch (AssertionError never) {
            throw new AssertionError(
                    "%s %s is %s, with events %s".formatted(type.kind(), name, last[0], events(name)), never);
        }
        return last[0];
    }

    /** Waits for the current generation to be ready, under a CRD with conditions or without. */
    Value awaitReady(ResourceType type, String name) {
        return await(
                type,
                name,
                object -> object.find("status.observedGeneration").equals(object.find("metadata.generation"))
                        && ready(object, "status").orElse("True").equals("True"));
    }

    /** Waits for the {@code Ready} condition of the current generation to have the reason, and returns its message. */
    String awaitReason(ResourceType type, String name, String reason) {
        Value object = await(
                type,
                name,
                found -> found.find("status.observedGeneration").equals(found.find("metadata.generation"))
                        && ready(found, "reason").equals(Optional.of(reason)));
        return ready(object, "message").orElseThrow();
    }

    void awaitGone(ResourceType type, String name) {
        eventually(() -> assertThat(find(type, name)).isEmpty());
    }

    /** A field of the {@code Ready} condition. */
    static Optional<String> ready(Value object, String field) {
        return object.find("status.conditions").map(Value::asList).orElse(List.of()).stream()
                .filter(condition -> condition.get("type").asString().equals("Ready"))
                .findFirst()
                .map(condition -> condition.get(field).asString());
    }

    /** The events of the objects with this name, each as {@code Reason: message}. */
    List<String> events(String name) {
        return admin.v1().events().inNamespace(namespace()).list().getItems().stream()
                .filter(event -> event.getInvolvedObject().getName().equals(name))
                .map((Event event) -> event.getReason() + ": " + event.getMessage())
                .toList();
    }

    @Override
    public void close() {
        operators.forEach(WaybillOperator::close);
        serviceAccount.close();
        admin.close();
    }
}

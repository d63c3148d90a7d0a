package dev.waybill.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A namespace with a token Secret named {@code tfe}, a fake server, and the app.terraform.io CRDs of one's choice. */
final class HcpScene implements AutoCloseable {
    static final Path DEPLOY = Path.of("deploy/hcp");
    static final ResourceType WORKSPACE = type("Workspace");
    static final ResourceType PROJECT = type("Project");
    static final ResourceType MODULE = type("Module");
    static final ResourceType POOL = type("AgentPool");
    static final ResourceType TOKEN = type("AgentToken");
    static final ResourceType COLLECTOR = type("RunsCollector");

    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private static final String PROBE = """
            {"apiVersion": "app.terraform.io/v1alpha2", "kind": "Workspace", "metadata": {"name": "probe"},
             "spec": {"name": "a", "organization": "a", "token": {"secretKeyRef": {"name": "a", "key": "a"}}}}""";

    enum Crds {
        OURS,
        UPSTREAM;

        Path directory() {
            return this == OURS ? DEPLOY.resolve("crds") : Needs.shared("data/manifests/hcp-terraform-operator/crds");
        }
    }

    final TestCluster cluster;
    final FakeTfe fake;
    private final InstalledCrds installed;

    HcpScene(Crds crds) {
        this(crds, "acme");
    }

    HcpScene(Crds crds, String organization) {
        Path definitions = crds.directory();
        cluster = new TestCluster(DEPLOY.resolve("rbac.yaml"));
        installed = new InstalledCrds("hcp", definitions, () -> {
            TestCluster.installCrds(definitions);
            // The API server takes up a replaced CRD a moment later, and Workspace's goes in last.
            TestCluster.eventually(() -> assertThat(servedCrds()).isEqualTo(crds));
        });
        fake = FakeTfe.builder().organization(organization).start();
        secret("tfe", "token", fake.token().reveal() + "\n");
    }

    /** Only upstream's CRD fills in defaults. */
    private Crds servedCrds() {
        String dryRun = "/apis/app.terraform.io/v1alpha2/namespaces/" + cluster.namespace() + "/workspaces?dryRun=All";
        return Json.parse(cluster.admin.raw(dryRun, "POST", PROBE)).has("spec.deletionPolicy")
                ? Crds.UPSTREAM
                : Crds.OURS;
    }

    static ResourceType type(String kind) {
        return new ResourceType("app.terraform.io/v1alpha2", kind, kind.toLowerCase(Locale.ROOT) + "s");
    }

    static TfeControllers.Builder controllers(URI address) {
        return TfeControllers.builder(address).pollInterval(Duration.ofMillis(100));
    }

    /** What the operator's endpoint answers; it throws for anything but 200. */
    static String get(WaybillOperator operator, String path) {
        URI uri = URI.create(
                "http://127.0.0.1:" + operator.endpoint().orElseThrow().getPort() + path);
        try (InputStream in = uri.toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    WaybillOperator.Builder operator(String... kinds) {
        return cluster.operator(controllers(fake.address()).kinds(kinds).build());
    }

    WaybillOperator start(String... kinds) {
        return cluster.start(operator(kinds));
    }

    /** An object whose spec is this YAML with the organization and the token added. */
    Value manifest(ResourceType type, String name, String spec) {
        return Value.emptyMap()
                .with("apiVersion", type.apiVersion())
                .with("kind", type.kind())
                .with("metadata.name", name)
                .with("spec", Yaml.standard().parse(spec, "spec"))
                .with("spec.organization", fake.organization())
                .with("spec.token.secretKeyRef", Map.of("name", "tfe", "key", "token"));
    }

    void create(ResourceType type, String name, String spec) {
        create(type, manifest(type, name, spec));
    }

    Value create(ResourceType type, Value object) {
        return new Cluster(cluster.admin)
                .create(type, cluster.namespace(), object)
                .orElseThrow();
    }

    /** Applies a JSON merge patch, given as YAML. */
    void patch(ResourceType type, String name, String patch) {
        resource(type, name)
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        Yaml.standard().parse(patch, "patch").toJson());
    }

    void delete(ResourceType type, String name) {
        new Cluster(cluster.admin).delete(type, cluster.find(type, name).orElseThrow());
    }

    void deleteAndAwait(ResourceType type, String name) {
        delete(type, name);
        cluster.awaitGone(type, name);
    }

    private Resource<GenericKubernetesResource> resource(ResourceType type, String name) {
        return cluster.admin
                .genericKubernetesResources(type.apiVersion(), type.kind())
                .inNamespace(cluster.namespace())
                .withName(name);
    }

    /** Creates a Secret or sets its entry. */
    void secret(String name, String key, String text) {
        Value secret = Value.emptyMap().with("metadata.name", name).with(Value.pathOf("stringData", key), text);
        if (cluster.find(ResourceType.SECRET, name).isEmpty()) {
            create(ResourceType.SECRET, secret);
        } else {
            patch(ResourceType.SECRET, name, secret.toJson());
        }
    }

    /** A Secret's decoded entries or a ConfigMap's; none if it does not exist. */
    Map<String, String> data(ResourceType type, String name) {
        Map<String, String> entries = new TreeMap<>(cluster.find(type, name)
                .flatMap(object -> object.find("data"))
                .map(Value::asStringMap)
                .orElse(Map.of()));
        if (type.equals(ResourceType.SECRET)) {
            entries.replaceAll((key, encoded) -> new String(Base64.getDecoder().decode(encoded), UTF_8));
        }
        return entries;
    }

    /** Waits for the object to be ready, and returns a text in its status. */
    String readyStatus(ResourceType type, String name, String path) {
        return cluster.awaitReady(type, name).get("status." + path).asString();
    }

    void configure(String workspaceId) {
        fake.uploadConfiguration(
                workspaceId, FileSet.builder().add("main.tf", "").build());
    }

    /** Has a person create something in the organization, and returns its id. */
    String remote(String collection, Map<String, ?> attributes) {
        return post("/organizations/" + fake.organization() + "/" + collection, collection, attributes)
                .get("id")
                .asString();
    }

    Value post(String path, String type, Map<String, ?> attributes) {
        Value body = Value.emptyMap().with("data.type", type).with("data.attributes", attributes);
        return fake.person().request("POST", path, body).get("data");
    }

    /** One field of each member of a list on the server. */
    List<String> listed(String path, String field) {
        return fake.read(path).get("data").asList().stream()
                .map(item -> item.get(field).asString())
                .toList();
    }

    List<String> names(String collection) {
        return listed("/organizations/" + fake.organization() + "/" + collection, "attributes.name");
    }

    List<String> runs(String workspaceId) {
        return listed("/workspaces/" + workspaceId + "/runs", "attributes.status");
    }

    List<String> tokenIds(String poolId) {
        return listed("/agent-pools/" + poolId + "/authentication-tokens", "id");
    }

    void awaitEvent(String name, String text) {
        TestCluster.eventually(() -> assertThat(cluster.events(name)).anyMatch(event -> event.contains(text)));
    }

    @Override
    public void close() {
        try (installed;
                fake) {
            cluster.close();
        }
    }
}

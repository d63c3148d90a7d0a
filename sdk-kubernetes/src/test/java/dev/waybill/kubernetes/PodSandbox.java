package dev.waybill.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Disk;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Needs;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A pod's volumes, and its containers under bubblewrap. A container sees this machine's {@code /usr} and {@code /etc},
 * its image, its volumes and a token of the pod's account. It has its own processes, user and host name, and none of
 * the test's environment.
 */
final class PodSandbox {
    private static final String ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

    /** A file in an image's directory, with more arguments for bubblewrap, one a line. */
    static final String EXTRAS = ".bwrap";

    private final KubernetesClient admin;
    private final Value pod;
    private final String namespace;
    private final Path directory;
    private final Map<String, Path> volumes = new HashMap<>();

    PodSandbox(KubernetesClient admin, Value pod, Path directory) {
        this.admin = admin;
        this.pod = pod;
        this.directory = directory;
        namespace = pod.get("metadata.namespace").asString();
    }

    /** The container's command, which is the first process of its namespace, as under a real runtime. */
    static Optional<ProcessHandle> command(Process sandbox) {
        return sandbox.children().findFirst();
    }

    /** False while a Secret or a ConfigMap that a volume needs is missing. */
    boolean prepareVolumes() throws IOException {
        for (Value volume : list(pod, "spec.volumes")) {
            String name = volume.get("name").asString();
            Path files = Files.createDirectories(directory.resolve("volumes").resolve(name));
            volumes.put(name, files);
            for (Value source : volume.has("projected") ? list(volume, "projected.sources") : List.of(volume)) {
                if ((source.has("secret") && !project(ResourceType.SECRET, source.get("secret"), files))
                        || (source.has("configMap")
                                && !project(ResourceType.CONFIG_MAP, source.get("configMap"), files))) {
                    return false;
                }
            }
        }
        Path account = Files.createDirectories(directory.resolve("account"));
        if (pod.find("spec.automountServiceAccountToken").map(Value::asBoolean).orElse(true)) {
            Files.writeString(account.resolve("token"), token());
            Files.writeString(account.resolve("namespace"), namespace);
            Files.write(account.resolve("ca.crt"), Files.readAllBytes(Path.of(Needs.service("WAYBILL_KUBE_CA"))));
        }
        return true;
    }

    Process start(Value container, Path image, Path log) throws IOException {
        String user =
                container.find("securityContext.runAsUser").map(Value::toJson).orElse("0");
        String name = pod.get("metadata.name").asString();
        List<String> line = new ArrayList<>(List.of(Needs.program("bwrap").toString()));
        line.addAll(List.of("--unshare-all", "--share-net", "--die-with-parent", "--as-pid-1", "--hostname", name));
        line.addAll(List.of("--uid", user, "--gid", user, "--proc", "/proc", "--dev", "/dev", "--chdir", "/"));
        for (String part : List.of("/usr", "/etc", "/bin", "/lib", "/lib64")) {
            line.addAll(List.of("--ro-bind-try", part, part));
        }
        for (Path part : Disk.list(image)) {
            if (part.endsWith(EXTRAS)) {
                continue;
            }
            line.addAll(List.of("--ro-bind", part.toString(), "/" + part.getFileName()));
        }
        line.addAll(Files.readAllLines(image.resolve(EXTRAS)));
        line.addAll(List.of("--ro-bind", directory.resolve("account").toString(), ACCOUNT));
        for (Value mount : list(container, "volumeMounts")) {
            boolean readOnly = mount.find("readOnly").map(Value::asBoolean).orElse(false);
            line.add(readOnly ? "--ro-bind" : "--bind");
            line.add(String.valueOf(volumes.get(mount.get("name").asString())));
            line.add(mount.get("mountPath").asString());
        }
        line.addAll(List.of("--remount-ro", "/", "--"));
        line.addAll(container.get("command").asStringList());
        line.addAll(container.find("args").map(Value::asStringList).orElse(List.of()));

        ProcessBuilder builder =
                new ProcessBuilder(line).redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
        URI server = URI.create(Needs.service("WAYBILL_KUBE_URL"));
        Map<String, String> environment = builder.environment();
        environment.clear();
        environment.putAll(Map.of(
                "HOME",
                "/",
                "HOSTNAME",
                name,
                "KUBERNETES_SERVICE_HOST",
                server.getHost(),
                "KUBERNETES_SERVICE_PORT",
                String.valueOf(server.getPort())));
        for (Value variable : list(container, "env")) {
            Value value = variable.find("valueFrom.fieldRef.fieldPath")
                    .map(path -> pod.get(path.asString()))
                    .orElseGet(() -> variable.get("value"));
            environment.put(variable.get("name").asString(), value.asString());
        }
        return builder.start();
    }

    private boolean project(ResourceType type, Value source, Path files) throws IOException {
        String name =
                source.find("secretName").orElseGet(() -> source.get("name")).asString();
        Optional<Value> object = new Cluster(admin).find(type, namespace, name);
        if (object.isEmpty()) {
            return source.find("optional").map(Value::asBoolean).orElse(false);
        }
        Map<String, String> data = object.get().get("data").asStringMap();
        Map<String, String> paths = new HashMap<>();
        if (source.has("items")) {
            list(source, "items")
                    .forEach(item -> paths.put(
                            item.get("key").asString(), item.get("path").asString()));
        } else {
            data.keySet().forEach(key -> paths.put(key, key));
        }
        for (Map.Entry<String, String> path : paths.entrySet()) {
            String content = data.get(path.getKey());
            Files.write(
                    files.resolve(path.getValue()),
                    type.equals(ResourceType.SECRET) ? Base64.getDecoder().decode(content) : content.getBytes(UTF_8));
        }
        return true;
    }

    private String token() {
        String path = "/api/v1/namespaces/%s/serviceaccounts/%s/token"
                .formatted(namespace, pod.get("spec.serviceAccountName").asString());
        Value request = Value.emptyMap()
                .with("apiVersion", "authentication.k8s.io/v1")
                .with("kind", "TokenRequest")
                .with("spec", Map.of());
        return Json.parse(admin.raw(path, "POST", request.toJson()))
                .get("status.token")
                .asString();
    }

    private static List<Value> list(Value object, String path) {
        return object.find(path).map(Value::asList).orElse(List.of());
    }
}

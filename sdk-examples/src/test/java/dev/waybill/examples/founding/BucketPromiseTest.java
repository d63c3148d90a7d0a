package dev.waybill.examples.founding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testing.Kube;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BucketPromiseTest {
    private static final Path SHIPPED = Path.of("promise/promise.yaml");

    private final List<Value> steps = Yaml.standard()
            .read(SHIPPED)
            .get("spec.workflows.resource.configure")
            .asList();

    @Test
    void theShippedFileIsTheGeneratedOne(@TempDir Path folder) {
        BucketPromise.main(new String[] {folder.resolve("promise.yaml").toString()});

        assertThat(SHIPPED)
                .as("sdk-examples/run promise rewrites it")
                .hasSameTextualContentAs(folder.resolve("promise.yaml"));
    }

    @Test
    void restrictedPodSecurityAdmitsItsContainers() {
        Kube kube = new Kube();
        kube.kubectl("", "label", "namespace", kube.namespace(), "pod-security.kubernetes.io/enforce=restricted");
        kube.kubectl("", "create", "serviceaccount", "default");
        Value pod = Value.emptyMap()
                .with("apiVersion", "v1")
                .with("kind", "Pod")
                .with("metadata.name", "pipeline")
                .with(
                        "spec.containers",
                        steps.stream()
                                .map(step -> step.get("spec.containers[0]"))
                                .toList());

        assertThat(kube.kubectl(pod.toJson(), "create", "--dry-run=server", "-f", "-"))
                .contains("created");
        assertThatThrownBy(() -> kube.kubectl(
                        pod.without("spec.containers[0].securityContext").toJson(),
                        "create",
                        "--dry-run=server",
                        "-f",
                        "-"))
                .hasMessageContaining("violates PodSecurity");
    }

    /** Grants the permissions as Kratix does: in the request's namespace, unless they name another or all. */
    @Test
    void aPipelineCannotReadAnotherTeamsToken() {
        Kube kube = new Kube();
        String account = "system:serviceaccount:" + kube.namespace() + ":outputs";
        List<Value> permissions = steps.get(1).get("spec.rbac.permissions").asList();
        for (Value permission : permissions) {
            String scope = permission.has("resourceNamespace") ? "cluster" : "";
            String name = kube.namespace() + "-" + permissions.indexOf(permission);
            kube.apply(Value.emptyMap()
                    .with("apiVersion", "rbac.authorization.k8s.io/v1")
                    .with("kind", "ClusterRole")
                    .with("metadata.name", name)
                    .with("rules", List.of(permission.without("resourceNamespace")))
                    .toJson());
            kube.kubectl("", "create", scope + "rolebinding", name, "--clusterrole=" + name, "--user=" + account);
        }

        assertThat(kube.kubectlForEach("", "auth", "can-i", "get", "secret/mobile-workspace", "--as=" + account))
                .startsWith("yes");
        assertThat(kube.kubectlForEach(
                        "", "auth", "can-i", "get", "secret/backend-workspace", "--as=" + account, "-n", "backend"))
                .startsWith("no");
    }
}

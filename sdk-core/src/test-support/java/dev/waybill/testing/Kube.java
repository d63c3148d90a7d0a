package dev.waybill.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The real API server, through {@code kubectl} as its administrator, with a namespace of the test's own. */
public final class Kube {
    private final String namespace = "test-" + UUID.randomUUID();
    private final String kubectl = Needs.program("kubectl").toString();
    private final URI server = URI.create(Needs.service("WAYBILL_KUBE_URL"));

    public Kube() {
        kubectl("", "create", "namespace", namespace);
    }

    public String namespace() {
        return namespace;
    }

    /** Installs a kind that keeps any fields and has a status subresource. */
    public void defineKind(String group, String kind, String plural, boolean namespaced) {
        apply("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %1$s.%2$s}
                spec:
                  group: %2$s
                  scope: %4$s
                  names: {kind: %3$s, plural: %1$s}
                  versions:
                  - name: v1alpha1
                    served: true
                    storage: true
                    subresources: {status: {}}
                    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                """.formatted(plural, group, kind, namespaced ? "Namespaced" : "Cluster"));
        awaitEstablished("crd/" + plural + "." + group);
    }

    /** Installs those CRDs of the files that the cluster lacks, since another test may be using the ones that it has. */
    public void installMissing(Path... crdFiles) {
        for (Path file : crdFiles) {
            kubectlForEach("", "create", "-f", file.toString());
            awaitEstablished("--filename=" + file);
        }
    }

    /** A new CRD's conditions are null for a moment, which kubectl's wait for a condition takes for an error. */
    public void awaitEstablished(String crds) {
        kubectl("", "wait", "--for=jsonpath={.status.conditions[0].type}", crds);
        kubectl("", "wait", "--for=condition=Established", crds);
    }

    public void apply(String manifests) {
        kubectl(manifests, "apply", "--validate=false", "-f", "-");
    }

    public Value get(String typeAndName) {
        return Json.parse(kubectl("", "get", typeAndName, "-o", "json"));
    }

    public void patchStatus(String typeAndName, String statusJson) {
        kubectl(
                "",
                "patch",
                typeAndName,
                "--subresource=status",
                "--type=merge",
                "-p",
                "{\"status\":" + statusJson + "}");
    }

    /** Fills a directory as Kubernetes mounts it in a pod of the service account, and returns that pod's variables. */
    public Map<String, String> mountServiceAccount(String account, Path directory) throws IOException {
        Files.createDirectories(directory);
        Files.writeString(directory.resolve("token"), kubectl("", "create", "token", account));
        Files.copy(Path.of(Needs.service("WAYBILL_KUBE_CA")), directory.resolve("ca.crt"));
        return Map.of(
                "KUBERNETES_SERVICE_HOST",
                server.getHost(),
                "KUBERNETES_SERVICE_PORT",
                String.valueOf(server.getPort()));
    }

    /** Returns what it printed, and throws if it fails. */
    public String kubectl(String input, String... arguments) {
        return kubectl(input, true, arguments);
    }

    /** Returns what it printed for the objects that the server took, whether or not it refused others. */
    public String kubectlForEach(String input, String... arguments) {
        return kubectl(input, false, arguments);
    }

    private String kubectl(String input, boolean mustSucceed, String[] arguments) {
        List<String> command = new ArrayList<>(List.of(
                kubectl, "--kubeconfig", Needs.service("KUBECONFIG"), "--server", server.toString(), "-n", namespace));
        command.addAll(List.of(arguments));
        try {
            Process process = new ProcessBuilder(command)
                    .redirectError(mustSucceed ? Redirect.PIPE : Redirect.DISCARD)
                    .start();
            try (var stdin = process.getOutputStream()) {
                stdin.write(input.getBytes(UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0 && mustSucceed) {
                throw new IllegalStateException(command + " failed: " + errors);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

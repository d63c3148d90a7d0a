package dev.waybill.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Gitea;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A tenant's namespace under the shipped RBAC, with a repository in Gitea and the real Terraform. */
final class TerraformCluster implements AutoCloseable {
    static final Path DEPLOY = Path.of("deploy/terraform");
    static final Path OUR_CRDS = DEPLOY.resolve("crds.yaml");
    static final ResourceType FLUX = new ResourceType("infra.contrib.fluxcd.io/v1alpha2", "Terraform", "terraforms");
    static final ResourceType OPERATOR = new ResourceType("tf.isaaguilar.com/v1alpha1", "Terraform", "terraforms");

    final TestCluster cluster = new TestCluster(DEPLOY.resolve("rbac.yaml"));
    final Path program;
    private final Gitea gitea;
    private final Path directory;

    TerraformCluster(Gitea gitea, Path directory) throws IOException {
        this.gitea = gitea;
        this.directory = directory;
        program = Files.writeString(
                directory.resolve("terraform"),
                "#!/bin/sh\necho \"$1\" >> '%s'\nexec '%s' \"$@\"\n"
                        .formatted(directory.resolve("commands"), Needs.program("terraform")));
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        writeKubeconfig();
    }

    /** Terraform in the controller's process must have this file, or its backend turns to a default address. */
    void writeKubeconfig() throws IOException {
        Files.writeString(directory.resolve("kubeconfig"), """
                apiVersion: v1
                kind: Config
                current-context: test
                clusters: [{name: test, cluster: {server: "%s", certificate-authority: "%s"}}]
                users: [{name: test, user: {token: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: test}}]
                """.formatted(
                        Needs.service("WAYBILL_KUBE_URL"), Needs.service("WAYBILL_KUBE_CA"), cluster.token));
    }

    /** Our CRDs, with any of {@code preferred} in their place. */
    static InstalledCrds crds(Path preferred) {
        return new InstalledCrds(
                "terraform",
                preferred,
                () -> Stream.of(DEPLOY.resolve("gitrepository-crd.yaml"), OUR_CRDS, preferred)
                        .distinct()
                        .forEach(TestCluster::installCrds));
    }

    /** Controllers with an empty directory of this name, or the one that an earlier call used. */
    TerraformControllers.Builder controllers(String workDirectory) {
        return TerraformControllers.builder(directory.resolve(workDirectory))
                .kubeconfig(directory.resolve("kubeconfig"))
                .engine(engine -> engine.binary(program.toString()))
                .gitAccess(url -> GitAccess.builder()
                        .credentials(GitCredentials.basic(Gitea.user(), Gitea.password()))
                        .build())
                .pollSources(Duration.ofSeconds(1));
    }

    WaybillOperator start() {
        return start(controllers("work"));
    }

    WaybillOperator start(TerraformControllers.Builder controllers) {
        return cluster.start(cluster.operator(controllers.build()));
    }

    /** A module whose one resource notes in the {@link #journal} when it is made, with this value, and destroyed. */
    String module(String name, String valueExpression) {
        return """
                variable "size" { default = "small" }
                resource "terraform_data" "thing" {
                  triggers_replace = %2$s
                  provisioner "local-exec" { command = "echo create %1$s ${self.triggers_replace} >> '%3$s'" }
                  provisioner "local-exec" {
                    when    = destroy
                    command = "echo destroy %1$s >> '%3$s'"
                  }
                }
                """.formatted(name, valueExpression, directory.resolve("journal"));
    }

    List<String> journal() {
        return lines("journal");
    }

    long plans() {
        return lines("commands").stream().filter("plan"::equals).count();
    }

    /** Returns the commit. */
    String commit(Map<String, String> files) {
        List<Map<String, String>> changes = files.entrySet().stream()
                .map(file -> Map.of(
                        "operation", "upload",
                        "path", file.getKey(),
                        "content",
                                Base64.getEncoder()
                                        .encodeToString(file.getValue().getBytes(UTF_8))))
                .toList();
        return Gitea.call("POST", "/repos" + gitea.path() + "/contents", Map.of("files", changes))
                .get("commit.sha")
                .asString();
    }

    /** A GitRepository for the private repository, and its Secret, as YAML documents. */
    String gitRepository(String name) {
        return """
                apiVersion: v1
                kind: Secret
                metadata: {name: %1$s-git}
                stringData: {username: "%3$s", password: "%4$s"}
                ---
                apiVersion: source.toolkit.fluxcd.io/v1
                kind: GitRepository
                metadata: {name: %1$s}
                spec: {url: "%2$s", interval: 1m, ref: {branch: main}, secretRef: {name: %1$s-git}}
                ---
                """.formatted(
                        name, gitea.httpUrl(), Gitea.user(), Gitea.password().reveal());
    }

    /** A tf-controller object for the directory of its name in the source {@code infra}, with more of a spec. */
    static String flux(String name, String fields) {
        Value spec = Value.emptyMap()
                .with("interval", "1h")
                .with("path", name)
                .with("sourceRef", Map.of("kind", "GitRepository", "name", "infra"));
        return document(FLUX, name, spec, fields);
    }

    /** A Terraform-Operator object for the directory of its name, with its state in Consul. */
    String operator(String name, String fields) {
        Value spec = Value.emptyMap()
                .with("terraformModule.address", gitea.httpUrl() + "//" + name + "?ref=main")
                .with("customBackend", "terraform {\n" + consul(name) + "}\n");
        return document(OPERATOR, name, spec, fields);
    }

    String consul(String name) {
        return "backend \"consul\" {\n address = \"%s\"\n path = \"%s/%s\"\n}\n"
                .formatted(Needs.service("CONSUL_HTTP_ADDR").replace("http://", ""), cluster.namespace(), name);
    }

    /** Applies with kubectl, which refuses a field that the CRD does not have. */
    void apply(String manifests) {
        cluster.kube.kubectl(manifests, "apply", "--validate=strict", "-f", "-");
    }

    void patch(ResourceType type, String name, String flowYaml) {
        String patch = Yaml.standard().parse(flowYaml, "patch").toJson();
        cluster.kube.kubectl("", "patch", address(type, name), "--type=merge", "-p", patch);
    }

    void delete(ResourceType type, String name) {
        cluster.kube.kubectl("", "delete", address(type, name), "--wait=false");
    }

    /** A Secret's decoded entries; none if it does not exist. */
    Map<String, String> secret(String name) {
        Map<String, String> entries = new TreeMap<>(data(ResourceType.SECRET, name));
        entries.replaceAll((key, text) -> new String(Base64.getDecoder().decode(text), UTF_8));
        return entries;
    }

    Map<String, String> data(ResourceType type, String name) {
        return cluster.find(type, name)
                .flatMap(object -> object.find("data"))
                .map(Value::asStringMap)
                .orElse(Map.of());
    }

    @Override
    public void close() {
        cluster.close();
    }

    private static String address(ResourceType type, String name) {
        return type.plural()
                + type.apiVersion().replaceFirst("^([^/]*)/.*|^v1$", ".$1").replaceFirst("\\.$", "") + "/" + name;
    }

    private static String document(ResourceType type, String name, Value spec, String fields) {
        Map<String, Value> all = new TreeMap<>(spec.asMap());
        all.putAll(Yaml.standard().parse("{" + fields + "}", name).asMap());
        Value object = Value.emptyMap()
                .with("apiVersion", type.apiVersion())
                .with("kind", type.kind())
                .with("metadata.name", name)
                .with("spec", all);
        return Yaml.standard().write(object) + "---\n";
    }

    List<String> lines(String file) {
        try {
            Path path = directory.resolve(file);
            return Files.exists(path) ? Files.readAllLines(path) : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

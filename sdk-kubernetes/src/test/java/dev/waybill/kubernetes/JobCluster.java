package dev.waybill.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A tenant whose Terraform runs in Jobs, under restricted Pod Security and with the rights that the docs name. The test's
 * directory is all that its pods share with it: the journal is there, and what they have asked of Terraform.
 */
final class JobCluster implements AutoCloseable {
    static final ResourceType JOB = new ResourceType("batch/v1", "Job", "jobs");
    static final String IMAGE = "images.invalid/waybill:1";

    /** Has OpenTofu and no Java. */
    static final String OWN_IMAGE = "images.invalid/own:1";

    /** The same, without a library that a JRE needs. */
    static final String BARE_IMAGE = "images.invalid/bare:1";

    final StandInKubelet kubelet;
    private final TerraformCluster tenant;
    private final TestCluster cluster;
    private final Path directory;

    /** @param outside for what pods must not see */
    JobCluster(TerraformCluster tenant, Path directory, Path outside) throws IOException {
        Needs.service("WAYBILL_KUBE_CONTROLLERS");
        this.tenant = tenant;
        this.directory = directory;
        cluster = tenant.cluster;
        // These are for Terraform in the controller's process, and hold its token.
        Files.delete(directory.resolve("kubeconfig"));
        cluster.kube.kubectl(
                "", "label", "namespace", cluster.namespace(), "pod-security.kubernetes.io/enforce=restricted");
        tenant.apply(Files.readString(TerraformCluster.DEPLOY.resolve("jobs-rbac.yaml")));
        Path bare = image(outside.resolve("bare"), "tofu", false);
        Files.write(bare.resolve(PodSandbox.EXTRAS), hidingALibraryOfTheJre(), StandardOpenOption.APPEND);
        kubelet = new StandInKubelet(
                cluster,
                Files.createDirectories(outside.resolve("pods")),
                Map.of(
                        IMAGE, image(outside.resolve("waybill"), "terraform", true),
                        OWN_IMAGE, image(outside.resolve("own"), "tofu", false),
                        BARE_IMAGE, bare));
    }

    /** Each call's controllers have an empty directory, so all that they know comes from the cluster. */
    TerraformControllers.Builder controllers() {
        try {
            return tenant.controllers(
                            Files.createTempDirectory(directory, "controller").toString())
                    .pollSources(Duration.ofSeconds(2))
                    .jobImage(IMAGE)
                    .jobTemplate(Yaml.standard().parse("""
                            spec:
                              containers:
                              - name: terraform
                                env:
                                - {name: PATH, value: "/java:/opt/bin:/usr/bin:/bin"}
                                - {name: TF_CLI_CONFIG_FILE, value: /opt/terraformrc}
                                - {name: AWS_EC2_METADATA_DISABLED, value: "true"}
                            """, "template"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    WaybillOperator start() {
        return tenant.start(controllers());
    }

    List<Value> jobs() {
        return new Cluster(cluster.admin).list(JOB, cluster.namespace());
    }

    /** The names of the Secrets that runs have left. */
    List<String> secrets() {
        return new Cluster(cluster.admin)
                .list(ResourceType.SECRET, cluster.namespace()).stream()
                        .map(secret -> secret.get("metadata.name").asString())
                        .filter(name -> name.startsWith("tf-") || name.startsWith("waybill-jobs-"))
                        .toList();
    }

    /** A Terraform command that a pod began. */
    record Command(String pod, String verb) {}

    /** Those of an object's pods, in order. */
    List<Command> commands(String object) {
        return tenant.lines("pod-commands").stream()
                .filter(line -> line.matches("tf-" + object + "-\\p{XDigit}{12}-.* .*"))
                .map(line -> new Command(line.substring(0, line.indexOf(' ')), line.substring(line.indexOf(' ') + 1)))
                .toList();
    }

    /** The pod of each such command. */
    List<String> podsThatBegan(String object, String verb) {
        return commands(object).stream()
                .filter(command -> command.verb().equals(verb))
                .map(Command::pod)
                .toList();
    }

    void assertNothingIsLeft() {
        assertThat(secrets()).isEmpty();
        assertThat(jobs()).isEmpty();
        TestCluster.eventually(
                () -> assertThat(new Cluster(cluster.admin).list(StandInKubelet.POD, cluster.namespace()))
                        .isEmpty());
    }

    private Path image(Path root, String program, boolean withWaybill) throws IOException {
        Path bin = Files.createDirectories(root.resolve("opt/bin"));
        Path mirror = Files.createDirectories(root.resolve("opt/mirror"));
        Files.createFile(root.resolve("opt/program"));
        Files.writeString(
                root.resolve("opt/terraformrc"),
                "provider_installation {\n  filesystem_mirror { path = \"/opt/mirror\" }\n}\n");
        // The founding manifest asks for this version.
        for (String name : List.of(program, program + "-0.12.23")) {
            Path script = Files.writeString(bin.resolve(name), """
                    #!/bin/sh
                    echo "$HOSTNAME $1" >> '%s/pod-commands'
                    # As a data source such as archive_file does.
                    if [ "$1" = plan ] && [ -n "$MAKES_WHILE_PLANNING" ]; then
                      head -c 3145728 /dev/urandom | tee '%1$s/made' > "$MAKES_WHILE_PLANNING"
                    fi
                    exec /opt/program "$@"
                    """.formatted(directory));
            Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
        List<String> extras = new ArrayList<>(List.of("--bind", directory.toString(), directory.toString()));
        bind(extras, Needs.program(program).toRealPath(), "/opt/program");
        bind(extras, Needs.providerMirror(), "/" + root.relativize(mirror));
        Path java = Path.of(System.getProperty("java.home"));
        if (withWaybill) {
            extras.addAll(List.of("--symlink", java.resolve("bin/java").toString(), "/java/java"));
            bind(extras, java, java.toString());
            mountClassPath(extras);
        } else if (java.startsWith("/usr")) {
            extras.addAll(List.of("--tmpfs", java.toString()));
        }
        Files.write(root.resolve(PodSandbox.EXTRAS), extras);
        return root;
    }

    /** Lays out as an image does the part of this JVM's class path that a Job uses, which starts sooner than all of it. */
    private static void mountClassPath(List<String> extras) {
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path path = Path.of(entry).toAbsolutePath();
            if (entry.matches(
                    ".*/(sdk-(core|terraform|kubernetes)|jackson-core|snakeyaml|slf4j-(api|nop)|commons-)[^/]*\\.jar")) {
                bind(extras, path, "/app/libs/" + path.getFileName());
            }
            for (String name : List.of("core", "pipeline", "terraform", "kubernetes")) {
                Path classes = path.resolve("dev/waybill/" + name);
                if (Files.exists(path.resolve("module-info.class")) && Files.isDirectory(classes)) {
                    bind(extras, classes, "/app/classes/dev/waybill/" + name);
                }
            }
        }
    }

    private static List<String> hidingALibraryOfTheJre() throws IOException {
        List<String> extras = new ArrayList<>();
        Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains(" /usr/") && line.contains("/libm.so"))
                .map(line -> line.substring(line.indexOf('/')))
                .distinct()
                .forEach(library -> bind(extras, Path.of("/dev/null"), library));
        return extras;
    }

    private static void bind(List<String> extras, Path from, String to) {
        extras.addAll(List.of("--ro-bind", from.toString(), to));
    }

    @Override
    public void close() {
        kubelet.close();
    }
}

package dev.waybill.examples.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.core.internal.Disk;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GitOpsCommandTest {
    private static final String MANIFEST = """
            apiVersion: infra.contrib.fluxcd.io/v1alpha2
            kind: Terraform
            metadata: {name: app}
            spec:
              interval: 1h
              sourceRef: {kind: GitRepository, name: infra}
            """;

    @TempDir
    Path root;

    private final StringWriter printed = new StringWriter();

    @BeforeEach
    void needsTerraform() {
        Needs.program("terraform");
    }

    private int run(String... arguments) {
        printed.getBuffer().setLength(0);
        PrintWriter writer = new PrintWriter(printed, true);
        return Commands.of(new GitOpsExample()).setOut(writer).setErr(writer).execute(arguments);
    }

    private String[] arguments(String manifest, String source, String... more) throws IOException {
        Path file = Files.writeString(root.resolve("app.yaml"), manifest);
        List<String> arguments = new ArrayList<>(List.of(
                "--manifests",
                file.toString(),
                "--source",
                source,
                "--state",
                root.resolve("state").toString()));
        arguments.addAll(List.of(more));
        return arguments.toArray(String[]::new);
    }

    @Test
    void theBundledExampleAppliesInOrderAndDestroysInReverse() {
        assertThat(run()).as(printed.toString()).isZero();

        assertThat(printed.toString())
                .containsSubsequence(
                        "default/network: applied",
                        "join_token = [secret]",
                        "default/app: applied",
                        "address = \"10.0.1.10\"",
                        "default/network: unchanged",
                        "default/app: unchanged",
                        "default/app: applied",
                        "delete terraform_data.server",
                        "default/network: applied");
    }

    @Test
    void aPlanIsHeldUntilItsIdIsGivenAndDestroyEmptiesTheLocalState() throws IOException {
        Path source = Files.createDirectory(root.resolve("source"));
        Files.writeString(source.resolve("main.tf"), "resource \"terraform_data\" \"a\" {}");
        Path state = root.resolve("state/default/app.tfstate");

        assertThat(run(arguments(MANIFEST, source.toString(), "--once"))).isZero();
        assertThat(printed.toString()).contains("awaiting-approval", "create terraform_data.a");
        String id = heldPlan();

        assertThat(run(arguments(MANIFEST, source.toString(), "--once", "--approve", "plan-void")))
                .isOne();
        assertThat(printed.toString()).contains("plan-void fits no current plan");
        assertThat(Files.getPosixFilePermissions(root.resolve("state")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(run(arguments(MANIFEST, source.toString(), "--once", "--approve", id)))
                .isZero();
        assertThat(state).content().contains("terraform_data");

        assertThat(run(arguments(MANIFEST, source.toString(), "--destroy"))).isZero();
        assertThat(state).content().contains("terraform_data");
        assertThat(run(arguments(MANIFEST, source.toString(), "--destroy", "--approve", heldPlan())))
                .isZero();
        assertThat(state).content().doesNotContain("terraform_data");
    }

    @Test
    void aManifestThatAControllerAppliedIsNeitherDuplicatedNorCalledDestroyed() throws IOException {
        String source = sized();
        String exported = automatic("small") + "status: {lastAppliedRevision: main@sha1:0a}\n";

        assertThat(run(arguments(exported, source, "--destroy"))).isOne();
        assertThat(printed.toString()).contains("nothing was destroyed");
        assertThat(run(arguments(exported, source, "--once"))).isZero();
        assertThat(printed.toString()).contains("awaiting-approval", "the state is empty");

        run(arguments(exported, source, "--once", "--approve", heldPlan()));
        assertThat(printed.toString()).contains("default/app: applied");
        try (Stream<Path> kept = Files.walk(root.resolve("state/.waybill"))) {
            assertThat(kept.filter(file -> file.endsWith("settled.json")))
                    .singleElement()
                    .satisfies(mark -> assertThat(mark)
                            .hasSameTextualContentAs(Path.of("src/test/formats/cli-unit-1/settled.json")));
        }
        run(arguments(exported.replace("small", "large"), source, "--once"));
        assertThat(printed.toString()).contains("default/app: applied", "replace");
    }

    @Test
    void aReplacementInAStateFromElsewhereIsHeldOnlyIfAControllerWouldHaveDiffered() throws IOException {
        String source = sized();
        run(arguments(automatic("small"), source, "--once"));
        Disk.deleteTree(root.resolve("state/.waybill"));
        Files.writeString(Path.of(source, "prod.auto.tfvars"), "# size = 1\noversize = 2\n");

        run(arguments(automatic("medium"), source, "--once"));
        assertThat(printed.toString()).contains("default/app: applied", "replace");

        Disk.deleteTree(root.resolve("state/.waybill"));
        Files.writeString(Path.of(source, "prod.auto.tfvars"), "size = \"medium\"\n");

        run(arguments(automatic("large"), source, "--once"));
        assertThat(printed.toString()).contains("awaiting-approval", "would delete or replace");
        run(arguments(automatic("large"), source, "--once", "--approve", heldPlan()));
        assertThat(printed.toString()).contains("default/app: applied");
    }

    @ParameterizedTest
    @ValueSource(strings = {"finalizer", "valueFrom", "sourceignore", "generated"})
    void soIsOneOfAManifestWithoutItsStatusThatHasAnotherSign(String sign) throws IOException {
        String source = sized();
        Files.writeString(Files.createDirectories(root.resolve("state/default")).resolve("app.tfstate"), """
                {"version": 4, "terraform_version": "1.5.7", "serial": 2, "lineage": "upstream", "resources": [{
                  "mode": "managed", "type": "terraform_data", "name": "gone",
                  "provider": "provider[\\"terraform.io/builtin/terraform\\"]", "instances": [{"attributes": {"id": "1"}}]}]}
                """);
        String manifest = switch (sign) {
            case "finalizer" ->
                automatic("small").replace("{name: app}", "{name: app, finalizers: [finalizers.tf.contrib.fluxcd.io]}");
            case "valueFrom" ->
                automatic("small").replace("value: small", "valueFrom: {configMapKeyRef: {name: sizes, key: app}}")
                        + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: sizes}, data: {app: small}}";
            case "sourceignore" -> {
                Files.writeString(Path.of(source, ".sourceignore"), "local_override.tf\n");
                yield automatic("small");
            }
            default -> {
                Files.writeString(Path.of(source, "generated.auto.tfvars.json"), "{\"size\": \"small\"}");
                yield automatic("small");
            }
        };

        run(arguments(manifest, source, "--once"));

        assertThat(printed.toString()).contains("awaiting-approval", "would delete or replace");
    }

    private String sized() throws IOException {
        Path source = Files.createDirectory(root.resolve("source"));
        Files.writeString(
                source.resolve("main.tf"),
                "variable \"size\" {}\nresource \"terraform_data\" \"a\" { triggers_replace = var.size }");
        return source.toString();
    }

    private static String automatic(String size) {
        return MANIFEST + "  approvePlan: auto\n  vars: [{name: size, value: " + size + "}]\n";
    }

    @Test
    void withoutOnceItFollowsTheRepository() throws Exception {
        try (GitRemote remote = GitRemote.create()) {
            remote.commit("First", "main.tf", "output \"n\" { value = 1 }");
            String[] arguments = arguments(MANIFEST + "  approvePlan: auto\n", remote.httpUrl());
            Thread command = new Thread(() -> run(arguments));
            command.start();
            try {
                awaitPrinted("output n = 1");
                remote.commit("Second", "main.tf", "output \"n\" { value = 2 }");
                awaitPrinted("output n = 2");
            } finally {
                command.interrupt();
                command.join();
            }
        }
        assertThat(printed.toString()).contains("default/app: ready");
    }

    @Test
    void badInputIsAMessageAndANonZeroExit() throws IOException {
        String absent = root.resolve("absent").toString();

        assertThat(run(arguments(MANIFEST + "  fileMappings: [{}]\n", absent, "--once")))
                .isOne();
        assertThat(printed.toString())
                .contains("spec.fileMappings is not supported")
                .doesNotContain("\tat ");
        assertThat(run(arguments(MANIFEST, absent, "--once"))).isOne();
        assertThat(printed.toString()).contains("default/app: failed", "does not exist");
        assertThat(run("--source", absent)).isEqualTo(2);
    }

    @Test
    void aStateFolderInsideTheSourceIsRefusedBeforeItIsMade() throws IOException {
        assertThat(run(arguments(MANIFEST, root.toString(), "--once"))).isEqualTo(2);
        assertThat(printed.toString()).contains("lies inside --source");
        assertThat(root.resolve("state")).doesNotExist();
    }

    @Test
    void aMissingProgramIsAnsweredWithTheOptionThatNamesIt() throws IOException {
        String source = Files.createDirectory(root.resolve("source")).toString();
        Files.writeString(Path.of(source, "main.tf"), "output \"n\" { value = 1 }");

        assertThat(run(arguments(MANIFEST, source, "--once", "--binary", "absent")))
                .isOne();
        assertThat(printed.toString()).contains("not on the PATH", "--binary PROGRAM");
    }

    @Test
    void oneSourceStandsForSeveralOnlyWhenItIsSaidTo() throws IOException {
        String two = MANIFEST + "---\n" + MANIFEST.replace("app", "db").replace("infra}", "data}");
        String first = Files.createDirectory(root.resolve("first")).toString();
        Path second = Files.createDirectory(root.resolve("second"));
        Files.writeString(second.resolve("main.tf"), "resource \"terraform_data\" \"a\" {}");

        assertThat(run(arguments(two, first, "--once"))).isOne();
        assertThat(printed.toString()).contains("sources that differ", "default/infra", "default/data");
        assertThat(run(arguments(two, first, "--once", "--source-for", "dta=" + second)))
                .isOne();
        assertThat(printed.toString()).contains("--source-for dta must fit");
        assertThat(root.resolve("state")).doesNotExist();

        run(arguments(two, first, "--once", "--source-for", "data=" + second));
        assertThat(printed.toString()).contains("default/app: failed", "default/db: awaiting-approval");
        run(arguments(two, first, "--once", "--one-source"));
        assertThat(printed.toString()).contains("default/app: failed", "default/db: failed");
    }

    private String heldPlan() {
        return Pattern.compile("plan-\\w+")
                .matcher(printed.toString())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    private void awaitPrinted(String text) throws InterruptedException {
        while (!printed.toString().contains(text)) {
            assertThat(printed.toString()).doesNotContain("failed");
            Thread.sleep(20);
        }
    }
}

package dev.waybill.examples.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SyncCommandTest {
    /** Each names one that comes after it. */
    private static final String PLATFORM = manifest("Workspace", "app", """
                    name: app
                    project: {name: apps}
                    runTriggers: [{name: network}]
                    terraformVariables: [{name: key, sensitive: true, valueFrom: {secretKeyRef: {name: keys, key: app}}}]
                    """)
            + manifest("Workspace", "network", "name: network\nremoteStateSharing: {workspaces: [{name: app}]}")
            + manifest("Project", "apps", "name: apps")
            + "{apiVersion: v1, kind: Secret, metadata: {name: keys}, data: {app: aHVudGVyMg==}}\n";

    @RegisterExtension
    final FakeTfe fake = FakeTfe.start();

    @TempDir
    Path folder;

    private String output = "";

    @Test
    void syncsInAWorkableOrderAndASecondRunWritesNothing() throws IOException {
        assertThat(syncServer(PLATFORM)).as(output).isZero();
        assertThat(output)
                .contains("+ project apps", "+ run trigger from network", "acme/app: done")
                .doesNotContain("hunter2");
        assertThat(fake.requests("POST", "/workspaces/*/vars").get(0).body()).contains("hunter2");

        fake.clearRequests();
        assertThat(syncServer(PLATFORM)).as(output).isZero();
        assertThat(fake.requests())
                .isNotEmpty()
                .allMatch(request -> request.method().equals("GET"));
    }

    @Test
    void aDryRunWritesNeitherToTheServerNorToDisk() throws IOException {
        assertThat(syncServer(PLATFORM, "--dry-run")).as(output).isZero();
        assertThat(output)
                .contains("+ workspace network", "acme/app: cannot be previewed before these are created: apps");
        assertThat(fake.requests())
                .isNotEmpty()
                .allMatch(request -> request.method().equals("GET"));
        assertThat(folder.resolve("state")).doesNotExist();

        assertThat(syncServer(manifest("Workspace", "app", "name: app\nproject: {name: typo}"), "--dry-run"))
                .isOne();
    }

    @Test
    void oneBadManifestStopsAllBeforeAnyRequest() throws IOException {
        String bad =
                PLATFORM + "---\n" + manifest("Project", "apps", "name: more") + manifest("Workspce", "a", "name: a")
                        + manifest("Workspace", "../a", "name: a") + manifest("Workspace", "b", "nmae: b");
        assertThat(syncServer(bad)).isOne();
        assertThat(output).contains("is also used at", "kind must be one of", "metadata.name must be", "spec.nmae");
        assertThat(fake.requests()).isEmpty();
    }

    @Test
    void theExitCodeTellsAFailureFromAWait() throws IOException {
        assertThat(syncServer(manifest("Workspace", "app", "name: app\nrunTriggers: [{name: later}]")))
                .isEqualTo(3);
        fake.createWorkspace("taken");
        assertThat(syncServer(manifest("Workspace", "taken", "name: taken"))).isOne();
        assertThat(output).contains("already exists");
    }

    @Test
    void aServerNeedsItsToken() throws IOException {
        assertThat(run(Map.of(), PLATFORM, List.of("--tfe", fake.address().toString())))
                .isOne();
        assertThat(output).contains("Set TFE_TOKEN");
        assertThat(fake.requests()).isEmpty();
    }

    @Test
    void theEmbeddedFakeGetsStandInsForWhatIsNotDeclared() throws IOException {
        String manifests = manifest("Workspace", "app", """
                        name: app
                        teamAccess: [{team: {name: devs}, access: read}, {team: {name: owners}, access: admin}]
                        versionControl: {repository: acme/infra, oAuthTokenID: ot-abc123}
                        """)
                + manifest("Module", "bucket", "module: {source: ./bucket}\nworkspace: {id: ws-abc123}");
        assertThat(run(Map.of(), manifests.replace("organization: acme", "organization: theirs"), List.of()))
                .as(output)
                .isZero();
        assertThat(output).contains("embedded fake", "teams: devs", "+ apply run");
    }

    private int syncServer(String manifests, String... more) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(more));
        arguments.addAll(List.of(
                "--tfe",
                fake.address().toString(),
                "--state",
                folder.resolve("state").toString()));
        return run(Map.of("TFE_TOKEN", fake.token().reveal()), manifests, arguments);
    }

    private int run(Map<String, String> environment, String manifests, List<String> more) throws IOException {
        List<String> arguments = new ArrayList<>(more);
        arguments.addAll(List.of(
                "--manifests",
                Files.writeString(folder.resolve("all.yaml"), manifests).toString()));
        StringWriter text = new StringWriter();
        PrintWriter writer = new PrintWriter(text, true);
        int exit = Commands.of(new SyncExample(environment))
                .setOut(writer)
                .setErr(writer)
                .execute(arguments.toArray(String[]::new));
        output = text.toString();
        return exit;
    }

    private static String manifest(String kind, String name, String spec) {
        return """
                apiVersion: app.terraform.io/v1alpha2
                kind: %s
                metadata: {name: %s}
                spec:
                  organization: acme
                  token: {secretKeyRef: {name: tfc, key: token}}
                %s---
                """.formatted(kind, name, spec.indent(2));
    }
}

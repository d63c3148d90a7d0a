package dev.waybill.examples.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.cli.internal.route.RouteCommand;
import dev.waybill.cli.internal.sync.SyncCommand;
import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;

/** The {@code waybill} command, with secrets in its environment, its arguments and its manifests. */
final class CommandScene implements Scene {
    private static final String MANIFESTS = """
            {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: "%s"}}
            ---
            apiVersion: app.terraform.io/v1alpha2
            kind: Workspace
            metadata: {name: app}
            spec:
              organization: acme
              name: app
              token: {secretKeyRef: {name: tfe, key: token}}
              terraformVariables:
              - {name: password, sensitive: true, valueFrom: {secretKeyRef: {name: db, key: password}}}
            """;

    @Override
    public void play(Stage stage) throws IOException {
        Path files = stage.vault();
        FileSet.builder()
                .add(
                        "destinations.yaml",
                        "{apiVersion: platform.kratix.io/v1alpha1, kind: Destination, metadata: {name: a}, spec: {path: a, stateStoreRef: {name: default}}}")
                .add(
                        "manifests.yaml",
                        MANIFESTS.formatted(stage.plant("a manifest's Secret").reveal()))
                .build()
                .writeTo(files);
        Secret token = stage.plant("TFE_TOKEN");
        try (LoopbackServer refusing = LoopbackServer.echoing(403);
                FakeTfe fake = FakeTfe.builder().token(token).start()) {
            Map<String, String> environment = Map.of(
                    "GIT_PASSWORD", stage.plant("GIT_PASSWORD").reveal(),
                    "AWS_ENDPOINT_URL", refusing.address().toString(),
                    "AWS_REGION", "us-east-1",
                    "AWS_ACCESS_KEY_ID", "id",
                    "AWS_SECRET_ACCESS_KEY",
                            stage.plant("AWS_SECRET_ACCESS_KEY").reveal(),
                    "TFE_TOKEN", token.reveal());
            String password = stage.plant("the password in --store").reveal().replace("+/=", "");
            String repository = refusing.address() + "/state.git";
            for (String store :
                    new String[] {repository, repository.replace("://", "://me:" + password + "@"), "s3://state"}) {
                String printed = run(
                        stage,
                        1,
                        new RouteCommand(environment),
                        "--promise=s3",
                        "--dependency",
                        "--delete",
                        "--destinations=" + files.resolve("destinations.yaml"),
                        "--store=" + store);
                assertThat(printed).contains("403");
            }

            String manifests = "--manifests=" + files.resolve("manifests.yaml");
            String state = "--state=" + stage.stored();
            assertThat(run(stage, 0, new SyncCommand(environment), manifests, state, "--tfe=" + fake.address()))
                    .contains("password");
            run(stage, 1, new SyncCommand(environment), manifests, state, "--tfe=" + refusing.address());
        }
    }

    /** Shows and returns what the command printed. */
    static String run(Stage stage, int exit, Object command, String... arguments) {
        StringWriter printed = new StringWriter();
        PrintWriter writer = new PrintWriter(printed, true);
        int actual = Commands.of(command).setOut(writer).setErr(writer).execute(arguments);
        assertThat(actual).as(stage.show(printed.toString())).isEqualTo(exit);
        return printed.toString();
    }
}

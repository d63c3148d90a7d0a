package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunInclude;
import dev.waybill.tfe.runs.RunOptions;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.state.StateVersion;
import dev.waybill.tfe.state.StateVersionOutput;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.workspaces.ExecutionMode;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** A workspace's whole life through the client, for any server. It makes no real infrastructure. */
final class Tour {
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final FileSet CONFIGURATION =
            FileSet.builder().add("main.tf", """
            variable "greeting" { type = string }
            variable "password" { type = string }
            output "greeting" { value = var.greeting }
            output "password" {
              value     = var.password
              sensitive = true
            }
            """).build();

    static final String GREETING = "hello ${world}";
    static final String PASSWORD = "not-a-real-password";

    private Tour() {}

    static void take(TfeClient tfe, String organization, String name, Path scratch) {
        String id = tfe.workspaces()
                .create(
                        organization,
                        WorkspaceOptions.builder()
                                .name(name)
                                .executionMode(ExecutionMode.REMOTE)
                                .description("Safe to delete")
                                .build())
                .id();
        try {
            settings(tfe, id);
            run(tfe, id);
            outputs(tfe, id);
            state(tfe, id, scratch.resolve("terraform.tfstate"));
        } finally {
            tfe.workspaces().forceDelete(id);
        }
        assertThat(tfe.workspaces().find(organization, name)).isEmpty();
    }

    private static void settings(TfeClient tfe, String id) {
        assertThat(tfe.workspaces()
                        .update(
                                id,
                                WorkspaceOptions.builder().clearDescription().build())
                        .description())
                .isEmpty();
        Variable password = tfe.variables()
                .create(
                        id,
                        VariableOptions.terraform("password")
                                .value(Secret.of(PASSWORD))
                                .build());
        tfe.variables()
                .update(
                        id,
                        password.id(),
                        VariableOptions.builder().description("Edited").build());
        assertThat(tfe.variables().list(id).toList()).singleElement().satisfies(variable -> {
            assertThat(variable.description()).contains("Edited");
            assertThat(variable.value()).isEmpty();
        });
    }

    private static void run(TfeClient tfe, String id) {
        ConfigurationVersion version =
                tfe.configurationVersions().createAndUpload(id, ConfigurationArchive.of(CONFIGURATION));
        Run run = tfe.runs()
                .create(
                        id,
                        RunOptions.builder()
                                .configurationVersionId(version.id())
                                .variable("greeting", GREETING)
                                .build());
        assertThat(tfe.plans().logLines(run.plan().id().orElseThrow(), PATIENCE).toList())
                .isNotEmpty();
        assertThat(tfe.runs().awaitRest(run.id(), PATIENCE).actions().isConfirmable())
                .isTrue();
        tfe.runs().apply(run.id(), "Confirmed by a test");
        assertThat(tfe.applies()
                        .logLines(run.apply().id().orElseThrow(), PATIENCE)
                        .toList())
                .isNotEmpty();
        assertThat(tfe.runs().awaitEnd(run.id(), PATIENCE).status()).isEqualTo(RunStatus.APPLIED);
        assertThat(tfe.runs().list(id).toList()).map(Run::id).containsExactly(run.id());
        assertThat(tfe.runs()
                        .read(run.id(), RunInclude.PLAN)
                        .plan()
                        .value()
                        .orElseThrow()
                        .hasChanges())
                .isTrue();
    }

    private static void outputs(TfeClient tfe, String id) {
        assertThat(tfe.stateVersionOutputs().readCurrent(id).get("password").secretValue())
                .isEmpty();
        Map<String, StateVersionOutput> outputs = tfe.stateVersionOutputs().readCurrentWithSecrets(id);
        assertThat(outputs.get("greeting").value().asString()).isEqualTo(GREETING);
        assertThat(outputs.get("password").secretValue()).contains(Secret.of(PASSWORD));
    }

    private static void state(TfeClient tfe, String id, Path file) {
        StateVersion applied = tfe.stateVersions().readCurrent(id);
        tfe.stateVersions().download(applied, file);
        try {
            Files.writeString(
                    file,
                    Json.parse(Files.readAllBytes(file))
                            .with("serial", applied.serial() + 1)
                            .toJson());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        tfe.workspaces().lock(id, "Uploading state");
        assertThat(catchThrowableOfType(
                                ConflictException.class, () -> tfe.workspaces().lock(id, "Again"))
                        .reason())
                .isEqualTo(ConflictException.Reason.LOCKED);
        StateVersion uploaded = tfe.stateVersions().upload(id, file);
        assertThat(tfe.workspaces().unlock(id).locked()).isFalse();
        assertThat(tfe.stateVersions().readCurrent(id).id()).isEqualTo(uploaded.id());
    }
}

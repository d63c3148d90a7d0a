package dev.waybill.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.GitRemote;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.workspaces.Workspace;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first lines that anybody writes against each module. They must compile and work, unedited, in every release. */
class FirstProgramsTest {
    @TempDir
    Path directory;

    @Test
    void aPipelineSelectsByTeam() throws IOException {
        Files.writeString(directory.resolve("object.yaml"), "spec: {team: mobile}");
        KratixSdk sdk = KratixSdk.builder()
                .inputDir(directory)
                .outputDir(directory.resolve("output"))
                .metadataDir(directory.resolve("metadata"))
                .environment(Map.of())
                .build();

        String team = sdk.readResourceInput().getValue("spec.team").asString();
        sdk.writeDestinationSelectors(List.of(DestinationSelector.of(Map.of("workspace", team))));

        assertThat(directory.resolve("metadata/destination-selectors.yaml"))
                .content()
                .contains("workspace: mobile");
        assertThat(KratixSdk.create().inputDir()).isEqualTo(Path.of("/kratix/input"));
    }

    @Test
    void workIsScheduledDeliveredAndWithdrawn() throws IOException {
        Path destinations = Files.writeString(directory.resolve("destinations.yaml"), """
                apiVersion: platform.kratix.io/v1alpha1
                kind: Destination
                metadata: {name: mobile, labels: {workspace: mobile}}
                spec: {path: mobile, filepath: {mode: none}, stateStoreRef: {kind: GitStateStore, name: default}}
                """);
        String text = "# assets\n";

        Scheduler scheduler = Scheduler.of(Destination.readAll(destinations));
        Work work = Work.builder()
                .promise("s3")
                .pipeline("configure")
                .resource("default", "assets")
                .files(FileSet.builder().add("assets.tf", text).build())
                .selectors(List.of(DestinationSelector.of(Map.of("workspace", "mobile"))))
                .build();
        assertThat(scheduler.schedule(work).explain()).contains("mobile");

        try (GitRemote remote = GitRemote.create();
                GitStateStore store =
                        GitStateStore.builder(remote.url()).branch("main").build()) {
            Dispatcher dispatcher =
                    Dispatcher.builder().scheduler(scheduler).store(store).build();
            Dispatcher byName = Dispatcher.builder()
                    .scheduler(scheduler)
                    .store("default", store)
                    .build();
            assertThat(byName.preview(work).changes()).isNotEmpty();
            assertThat(remote.head()).isEmpty();

            Delivery delivery = dispatcher.deliver(work);
            assertThat(delivery.commits()).containsExactly(remote.head().orElseThrow());
            assertThat(remote.files().text("mobile/assets.tf")).isEqualTo(text);

            dispatcher.withdraw(work.id());
            assertThat(remote.files().paths()).doesNotContain("mobile/assets.tf");
        }
    }

    @Test
    void aWorkspacesRunsAreListed() {
        try (FakeTfe fake = FakeTfe.start()) {
            String workspaceId = fake.createWorkspace("mobile");
            fake.uploadConfiguration(
                    workspaceId, FileSet.builder().add("main.tf", "").build());
            String queued = fake.person().queueRun(workspaceId);
            String address = fake.address().toString();
            String token = fake.token().reveal();
            List<String> listed = new ArrayList<>();

            try (TfeClient tfe = TfeClient.builder()
                    .address(URI.create(address))
                    .token(Secret.of(token))
                    .build()) {
                Workspace workspace = tfe.workspaces().read("acme", "mobile");
                for (Run run : tfe.runs().list(workspace.id())) {
                    listed.add(run.id());
                }
            }

            assertThat(listed).containsExactly(queued);
        }
    }
}

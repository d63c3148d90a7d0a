package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.gitstate.BucketStateStore;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.CliEngine;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flows whose store is a bucket on the real S3 server. */
class BucketFlowTest {
    private final URI endpoint = URI.create(Needs.service("WAYBILL_S3_ENDPOINT"));
    private final BucketStateStore store = BucketStateStore.builder(Needs.service("WAYBILL_S3_BUCKET"))
            .path("flow-" + UUID.randomUUID())
            .endpoint(endpoint)
            .credentials(Needs.service("AWS_ACCESS_KEY_ID"), Secret.of(Needs.service("AWS_SECRET_ACCESS_KEY")))
            .build();
    private final Flow.Builder flow = Flow.builder("database")
            .pipeline("configure", World.database().build())
            .dispatcher(World.dispatcher(store, FilepathMode.NONE))
            .pollInterval(Duration.ofMillis(200));

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void workspacesThatWatchGitAreRefused() {
        try (World world = World.scripted(World::echo)) {
            assertThatThrownBy(flow.runner(Runner.workspaces(world.tfe, "acme"))::build)
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll("watch Git", "bucket");
        }
    }

    @Test
    void withNoRunnerARequestIsReadyOnceItIsWritten() {
        Flow built = flow.runner(Runner.none()).build();

        expect(RequestPhase.READY, built.apply(request("a", "small")));
        assertThat(store.placements()).hasSize(1);

        expect(RequestPhase.DELETED, built.delete(request("a", "small")));
        assertThat(store.placements()).isEmpty();
    }

    @Test
    void theCliPlansAndAppliesWhatTheBucketHolds(@TempDir Path directory) throws IOException {
        Dispatcher.builder()
                .scheduler(Scheduler.of(List.of(Destination.builder("modules")
                        .filepathMode(FilepathMode.NONE)
                        .build())))
                .store(store)
                .build()
                .deliver(Work.builder()
                        .id(WorkId.dependency("database", "modules"))
                        .files(FileSet.builder()
                                .add("database/main.tf", World.MODULE)
                                .build())
                        .build());
        Path state = directory.resolve("mobile.tfstate");
        try (CliEngine engine = CliEngine.builder(directory.resolve("engine"))
                .binary(Needs.program("terraform").toString())
                .parentEnvironment(Map.of("PATH", System.getenv("PATH"), "CHECKPOINT_DISABLE", "1"))
                .inheritEnvironment("CHECKPOINT_DISABLE")
                .build()) {
            Flow built = flow.approval(Approval.automatic())
                    .runner(Runner.cli(engine, (destination, unit) -> unit.backend(Backend.local(state))))
                    .build();

            expect(RequestPhase.READY, built.apply(request("a", "small")));
            RequestStatus resized = expect(RequestPhase.READY, built.apply(request("a", "large")));
            assertThat(resized.outputs().get("host").text()).isEqualTo("db-large");
            expect(RequestPhase.DELETED, built.delete(request("a", "large")));

            assertThat(Files.readString(state)).doesNotContain("shop__a");
        }
    }
}

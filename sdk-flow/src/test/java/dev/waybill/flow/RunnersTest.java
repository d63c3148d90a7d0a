package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.CliUnit;
import dev.waybill.terraform.ModulePipeline;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.testing.Needs;
import dev.waybill.tfe.workspaces.Workspace;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runners other than watching workspaces, on real Terraform. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class RunnersTest {
    /** Writes a file for the root to read, so no block of its configuration is the request's. */
    private static final Pipeline DATA_FILE = sdk -> {
        sdk.writeOutput(sdk.objectName() + ".tf", "# Nothing is declared here.");
        sdk.writeOutput("shop__" + sdk.objectName() + ".txt", "");
        sdk.writeDestinationSelectors(List.of(DestinationSelector.of(Map.of("workspace", "mobile"))));
    };

    private final World world = World.onTerraform(true);
    private final SecretLookup secrets = reference -> Optional.of(Secret.of("secret-of-" + reference.requestName()));

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void aWorkspaceIsMadeForEachRequestAndGoesWithIt() {
        world.remote.commit("Add", "modules/database/provider.tf", "provider \"terraform\" {}");
        Pipeline pipeline = ModulePipeline.builder("../../../../../../../modules/database")
                .input("size", "spec.size")
                .secretInput("password", "spec.password")
                .sensitiveOutput("url")
                .build();
        Flow.Builder builder = world.flow(pipeline)
                .secrets(secrets)
                .approval(Approval.automatic())
                .runner(Runner.workspacePerRequest(world.tfe, "acme"));
        assertThat(expect(RequestPhase.FAILED, builder.build().apply(request("a", "small")))
                        .message())
                .contains("nestedByMetadata");
        Flow flow = builder.dispatcher(world.dispatcher(FilepathMode.NESTED_BY_METADATA))
                .build();

        expect(RequestPhase.REFUSED, flow.apply(request("b", "bad")));
        assertThat(workspaces()).containsExactly("mobile");

        RequestStatus ready = expect(RequestPhase.READY, flow.apply(request("a", "small")));
        assertThat(ready.outputs().get("url").secret().reveal()).isEqualTo("db://secret-of-a");
        assertThat(workspaces())
                .as("its name is stored data")
                .containsExactlyInAnyOrder("mobile", "database-shop-a-5b1c00e0f077fb12");
        Workspace own = world.tfe.workspaces().read("acme", "database-shop-a-5b1c00e0f077fb12");
        assertThat(own.description()).as("so are its marks").contains("Made by Waybill for database/shop/a");
        assertThat(world.tfe.variables().list(own.id()).stream().flatMap(variable -> variable.description().stream()))
                .containsExactly("A request's secret, set and removed by Waybill");

        expect(RequestPhase.DELETED, flow.delete(request("a", "small")));
        assertThat(workspaces()).containsExactly("mobile");
        assertThat(world.store.placements()).isEmpty();
        assertThat(world.fake.requests("DELETE", "/workspaces/*"))
                .as("only the safe deletion")
                .isEmpty();
    }

    @Test
    void theCliAppliesASharedRootWithEveryRequestsSecret(@TempDir Path directory) throws IOException {
        Path state = directory.resolve("mobile.tfstate");
        try (CliEngine engine = engine(directory.resolve("engine"), Needs.program("terraform"))) {
            Flow flow = world.flow(World.database()
                            .secretInput("password", "spec.password")
                            .sensitiveOutput("url")
                            .build())
                    .secrets(secrets)
                    .approval(Approval.automatic())
                    .runner(Runner.cli(
                            engine,
                            (destination, unit) ->
                                    unit.backend(Backend.local(directory.resolve(destination + ".tfstate")))))
                    .build();

            expect(RequestPhase.READY, flow.apply(request("a", "small")));
            assertThat(expect(RequestPhase.REFUSED, flow.apply(request("b", "bad")))
                            .message())
                    .contains("not on offer");
            assertThat(expect(RequestPhase.READY, flow.apply(request("b", "large")))
                            .outputs()
                            .get("url")
                            .secret()
                            .reveal())
                    .isEqualTo("db://secret-of-b");
            Flow withNoLookup = world.flow()
                    .runner(Runner.cli(engine, (destination, unit) -> unit.backend(Backend.local(state))))
                    .build();
            assertThat(expect(RequestPhase.BLOCKED, withNoLookup.apply(request("c", "small")))
                            .message())
                    .contains("lookup must also find the secrets");
            expect(RequestPhase.DELETED, flow.delete(request("a", "small")));

            assertThat(Files.readString(state)).contains("shop__b").doesNotContain("shop__a");
        }
    }

    @Test
    void aCliRunThatIsHeldForAStrangersChangeGoesOnOnceThatIsAppliedOrReverted(@TempDir Path directory) {
        Backend backend = Backend.local(directory.resolve("mobile.tfstate"));
        try (CliEngine engine = engine(directory.resolve("engine"), Needs.program("terraform"))) {
            Flow flow = world.flow(World.database()
                            .secretInput("password", "spec.password")
                            .build())
                    .secrets(secrets)
                    .check(false)
                    .approval(Approval.automatic())
                    .runner(Runner.cli(engine, (destination, unit) -> unit.backend(backend)))
                    .build();
            Intent a = Intent.apply(request("a", "small"));
            world.remote.commit("Add", "mobile/one.tf", "resource \"terraform_data\" \"one\" {}");

            RequestStatus held = expect(RequestPhase.AWAITING_APPROVAL, flow.run(a));
            assertThat(held.message()).contains("revert that commit", "terraform_data.one");
            CliUnit.Builder byHand =
                    engine.unit("by hand", world.store.source()).path("mobile").backend(backend);
            Json.parse(world.remote.files().text("mobile/database__configure__shop__a.module.tf.json"))
                    .get("variable")
                    .asMap()
                    .forEach((name, variable) -> {
                        assertThat(variable.get("description").asString())
                                .startsWith("Waybill secret")
                                .contains("a-key");
                        byHand.variable(name, Secret.of("secret-of-a"));
                    });
            Plan read = byHand.build()
                    .run(UnitRequest.apply(Approval.manual()))
                    .plan()
                    .orElseThrow();
            byHand.build().run(UnitRequest.apply(Approval.ofPlan(read.id())));
            expect(RequestPhase.READY, World.until(flow, a.resuming(held), status -> false));

            Intent b = Intent.apply(request("b", "small"));
            world.remote.commit("Add", "mobile/two.tf", "output \"two\" { value = 2 }");
            held = expect(RequestPhase.AWAITING_APPROVAL, flow.run(b));
            assertThat(held.message()).contains("output.two");
            world.remote.delete("Revert", "mobile/two.tf");
            expect(RequestPhase.READY, World.until(flow, b.resuming(held), status -> false));
        }
    }

    @Test
    void aHeldCliRunStaysHeldWhileItIsPlannedAgainAndNotWhileItIsApplied(@TempDir Path directory) throws IOException {
        try (CliEngine engine = engine(directory.resolve("engine"), gatedTerraform(directory))) {
            Flow flow = world.flow()
                    .check(false)
                    .approval(Approval.automatic())
                    .runner(Runner.cli(
                            engine, (destination, unit) -> unit.backend(Backend.local(directory.resolve("state")))))
                    .build();
            Intent a = Intent.apply(request("a", "small"));
            world.remote.commit("Add", "mobile/one.tf", "resource \"terraform_data\" \"one\" {}");
            RequestStatus held = expect(RequestPhase.AWAITING_APPROVAL, flow.run(a));

            Files.createFile(directory.resolve("stop-plan"));
            World.until(flow, a.resuming(held), status -> {
                assertThat(status.toValue()).isEqualTo(held.toValue());
                return Files.exists(directory.resolve("at-plan"));
            });
            Files.delete(directory.resolve("stop-plan"));
            expect(RequestPhase.AWAITING_APPROVAL, flow.run(a.resuming(held)));

            Files.createFile(directory.resolve("stop-apply"));
            world.remote.delete("Revert", "mobile/one.tf");
            World.until(flow, a.resuming(held), status -> Files.exists(directory.resolve("at-apply")));
            RequestStatus applying = flow.step(a.resuming(held));
            Files.delete(directory.resolve("stop-apply"));
            expect(RequestPhase.RUNNING, applying);
            expect(RequestPhase.READY, flow.run(a.resuming(applying)));

            Intent b = Intent.apply(request("b", "small"));
            world.remote.commit("Add", "mobile/two.tf", "resource \"terraform_data\" \"two\" {}");
            RequestStatus heldAgain = expect(RequestPhase.AWAITING_APPROVAL, flow.run(b));
            world.remote.delete("Revert", "mobile/two.tf");
            flow.wake();
            expect(RequestPhase.READY, flow.run(b.resuming(heldAgain)));
        }
    }

    @Test
    void aLockedStateIsNamedThroughEveryRetryAndNoLonger(@TempDir Path directory) throws IOException {
        Path state = directory.resolve("mobile.tfstate");
        Files.writeString(directory.resolve(".mobile.tfstate.lock.info"), "{\"ID\": \"theirs\"}");
        try (CliEngine engine = engine(directory.resolve("engine"), gatedTerraform(directory));
                FileChannel file = FileChannel.open(state, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            Flow flow = world.flow()
                    .check(false)
                    .runner(Runner.cli(engine, (destination, unit) -> unit.backend(Backend.local(state))))
                    .build();
            Intent a = Intent.apply(request("a", "small"));
            FileLock lock = file.lock();

            RequestStatus locked =
                    World.until(flow, a, status -> status.message().contains("is locked"));
            flow.wake();
            RequestStatus retrying = expect(RequestPhase.RUNNING, flow.step(a.resuming(locked)));

            assertThat(retrying.message()).contains("Trying again", "is locked");

            Files.createFile(directory.resolve("stop-apply"));
            lock.release();
            World.until(flow, a.resuming(retrying), status -> Files.exists(directory.resolve("at-apply")));
            flow.wake();
            RequestStatus applying = flow.step(a.resuming(retrying));
            Files.delete(directory.resolve("stop-apply"));
            assertThat(applying.message()).doesNotContain("locked");
            expect(RequestPhase.READY, flow.run(a.resuming(applying)));
        }
    }

    @ParameterizedTest
    @CsvSource({"plan, false", "apply, false", "plan, true"})
    void aReplicaThatAnotherOvertakesUndoesNothingAndEndsReady(
            String slowCommand, boolean asData, @TempDir Path directory) throws Exception {
        Path state = directory.resolve("mobile.tfstate");
        Path slow = Files.writeString(
                directory.resolve("terraform"), """
                #!/bin/sh
                case " $* " in *" %3$s "*)
                  touch '%1$s/reached'
                  until [ -e '%1$s/go' ]; do sleep 0.1; done
                esac
                exec '%2$s' "$@"
                """.formatted(directory, Needs.program("terraform"), slowCommand));
        assertThat(slow.toFile().setExecutable(true)).isTrue();
        if (asData) {
            world.remote.commit(
                    "Add",
                    "mobile/each.tf",
                    "resource \"terraform_data\" \"each\" { for_each = fileset(\".\", \"*.txt\") }");
        }
        Function<CliEngine, Flow> replica = engine -> (asData ? world.flow(DATA_FILE) : world.flow())
                .check(false)
                .runner(Runner.cli(engine, (destination, unit) -> unit.backend(Backend.local(state))))
                .build();
        try (CliEngine one = engine(directory.resolve("one"), slow);
                CliEngine two = engine(directory.resolve("two"), Needs.program("terraform"))) {
            Flow overtaken = replica.apply(one);
            Flow other = replica.apply(two);
            overtake(overtaken, "a", other, directory);
            assertThat(Files.readString(state)).contains("shop__a", "shop__b");

            if (asData) {
                // The destroy that was planned the first time does not count towards a later one.
                expect(RequestPhase.DELETED, other.delete(request("b", "small")));
                overtake(overtaken, "c", other, directory);
                assertThat(Files.readString(state)).contains("shop__a", "shop__b", "shop__c");
            }
        }
    }

    @Test
    void norDoesItTakeBackAnUpdateInAStoreThatMovesDuringEachPlan(@TempDir Path directory) throws Exception {
        Path state = directory.resolve("mobile.tfstate");
        Path slow =
                Files.writeString(directory.resolve("terraform"), """
                #!/bin/sh
                [ "$1" = plan ] && for gate in '%1$s/first' '%1$s/second'; do
                  mkdir "$gate" 2>/dev/null || continue
                  until [ -e "$gate/go" ]; do sleep 0.1; done
                  break
                done
                exec '%2$s' "$@"
                """.formatted(directory, Needs.program("terraform")));
        assertThat(slow.toFile().setExecutable(true)).isTrue();
        world.remote.commit(
                "Add", "mobile/list.tf", "resource \"terraform_data\" \"list\" { input = fileset(\".\", \"*.txt\") }");
        Function<CliEngine, Flow> replica = engine -> world.flow(DATA_FILE)
                .check(false)
                .runner(Runner.cli(engine, (destination, unit) -> unit.backend(Backend.local(state))))
                .build();
        try (CliEngine one = engine(directory.resolve("one"), slow);
                CliEngine two = engine(directory.resolve("two"), Needs.program("terraform"))) {
            Flow other = replica.apply(two);
            expect(RequestPhase.READY, other.apply(request("a", "small")));

            CompletableFuture<RequestStatus> overtaken =
                    CompletableFuture.supplyAsync(() -> replica.apply(one).apply(request("b", "small")));
            World.await(() -> overtaken.isDone() || Files.exists(directory.resolve("first")));
            world.remote.commit("Note", "elsewhere/note.md", "No root reads this.");
            Files.createFile(directory.resolve("first/go"));
            World.await(() -> overtaken.isDone() || Files.exists(directory.resolve("second")));
            expect(RequestPhase.READY, other.apply(request("c", "small")));
            Files.createFile(directory.resolve("second/go"));

            expect(RequestPhase.READY, overtaken.get());
            assertThat(Files.readString(state)).contains("shop__a", "shop__b", "shop__c");
        }
    }

    /** The other replica applies the request b while the slow one's Terraform waits. */
    private static void overtake(Flow slow, String name, Flow other, Path directory) throws Exception {
        CompletableFuture<RequestStatus> first =
                CompletableFuture.supplyAsync(() -> slow.apply(request(name, "small")));
        World.await(() -> first.isDone() || Files.exists(directory.resolve("reached")));
        expect(RequestPhase.READY, other.apply(request("b", "small")));
        Files.createFile(directory.resolve("go"));

        expect(RequestPhase.READY, first.get());
        Files.delete(directory.resolve("go"));
        Files.delete(directory.resolve("reached"));
    }

    /** Each command waits while the file stop-COMMAND exists, and shows that by the file at-COMMAND. */
    private static Path gatedTerraform(Path directory) throws IOException {
        Path gated =
                Files.writeString(directory.resolve("terraform"), """
                #!/bin/sh
                while [ -e "%1$s/stop-$1" ]; do touch "%1$s/at-$1"; sleep 0.1; done
                exec '%2$s' "$@"
                """.formatted(directory, Needs.program("terraform")));
        assertThat(gated.toFile().setExecutable(true)).isTrue();
        return gated;
    }

    private static CliEngine engine(Path directory, Path program) {
        return CliEngine.builder(directory)
                .binary(program.toString())
                .parentEnvironment(Map.of("PATH", System.getenv("PATH"), "CHECKPOINT_DISABLE", "1"))
                .inheritEnvironment("CHECKPOINT_DISABLE")
                .build();
    }

    private List<String> workspaces() {
        return world.tfe.workspaces().list("acme").stream().map(Workspace::name).toList();
    }
}

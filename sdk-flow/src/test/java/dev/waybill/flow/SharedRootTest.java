package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Resource;
import dev.waybill.terraform.ModulePipeline;
import dev.waybill.terraform.ResourceChange;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.runs.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Requests that share a watching workspace, on real Terraform. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class SharedRootTest {
    private final World world = World.onTerraform(true);

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void aRequestGoesTheWholeWayAndBack() {
        Flow flow = world.flow().build();
        Resource request = request("orders", "${file(\"x\")}");

        RequestStatus preview = expect(RequestPhase.PREVIEWED, flow.preview(request));
        assertThat(preview.plan().orElseThrow().changes())
                .extracting(ResourceChange::address)
                .containsExactly(World.address("orders"));
        assertThat(world.remote.commits()).hasSize(1);

        RequestStatus ready = expect(RequestPhase.READY, flow.apply(request));
        assertThat(ready.outputs().names()).containsExactly("host");
        assertThat(ready.outputs().get("host").text()).isEqualTo("db-${file(\"x\")}");
        assertThat(ready.commits()).containsExactly(world.remote.head().orElseThrow());
        assertThat(ready.placements().get(0).commit()).isEqualTo(world.remote.head());
        assertThat(ready.url().orElseThrow().toString()).contains("/workspaces/mobile/runs/");

        RequestStatus again = expect(RequestPhase.READY, flow.apply(request));
        assertThat(again.commits()).isEmpty();
        assertThat(again.url()).as("no new run").isEqualTo(ready.url());

        expect(RequestPhase.DELETED, flow.delete(request));
        assertThat(world.rootFiles()).containsExactly("mobile/waybill.tf.json");
        assertThat(world.resources()).isZero();
        expect(RequestPhase.DELETED, flow.delete(request));
    }

    @Test
    void aBadRequestAmongGoodOnesIsRefusedAlone() {
        List<RequestStatus> statuses = world.together(List.of(
                Intent.apply(request("a", "small")),
                Intent.apply(request("b", "bad")),
                Intent.apply(request("c", "large"))));

        assertThat(expect(RequestPhase.READY, statuses.get(0)).outputs().nonSensitive())
                .isEqualTo(Value.of(Map.of("host", "db-small")));
        assertThat(expect(RequestPhase.REFUSED, statuses.get(1)).message()).contains("That size is not on offer.");
        assertThat(expect(RequestPhase.READY, statuses.get(2)).outputs().nonSensitive())
                .isEqualTo(Value.of(Map.of("host", "db-large")));
        assertThat(world.rootFiles()).hasSize(2).noneMatch(path -> path.contains("__b."));
    }

    @Test
    void aNeighboursFailedApplyBlocksUntilItIsMended() {
        Flow flow = world.flow().build();
        assertThat(expect(RequestPhase.FAILED, flow.apply(request("a", "boom"))).message())
                .contains("local-exec");

        RequestStatus blocked = expect(RequestPhase.BLOCKED, flow.apply(request("b", "small")));
        assertThat(blocked.message()).contains("is committed", World.address("a"));
        assertThat(blocked.outputs()).isEmpty();

        expect(RequestPhase.READY, flow.apply(request("a", "large")));
        RequestStatus recovered =
                World.until(flow, Intent.apply(request("b", "small")).resuming(blocked), status -> false);
        assertThat(expect(RequestPhase.READY, recovered).outputs().get("host").text())
                .isEqualTo("db-small");
    }

    @Test
    void twoBrokenRequestsCanBeMendedAndDeletedAndThenTheBlockedOneCarriesOn() {
        Flow unchecked = world.flow().check(false).build();
        expect(RequestPhase.FAILED, unchecked.apply(request("a", "bad")));
        expect(RequestPhase.FAILED, unchecked.apply(request("b", "bad")));
        Flow flow = world.flow().build();

        RequestStatus blocked = expect(RequestPhase.BLOCKED, flow.apply(request("c", "small")));
        assertThat(blocked.message()).contains("Not committed", "shop__a.module.tf.json", "That size is not on offer.");
        assertThat(world.rootFiles()).hasSize(2);

        assertThat(expect(RequestPhase.BLOCKED, flow.apply(request("a", "small")))
                        .commits())
                .hasSize(1);
        expect(RequestPhase.DELETED, flow.delete(request("b", "bad")));
        expect(
                RequestPhase.READY,
                World.until(flow, Intent.apply(request("c", "small")).resuming(blocked), status -> false));
    }

    @Test
    void whatCouldNotBeDeletedAgainIsRefused() {
        String module = "provider \"terraform\" {}\nresource \"terraform_data\" \"a\" {}\n";
        world.remote.commit(
                "Add",
                FileSet.builder()
                        .add("modules/outer/main.tf", "module \"inner\" { source = \"../inner\" }")
                        .add("modules/inner/main.tf", module)
                        .build());

        RequestStatus nested = world.flow(
                        ModulePipeline.builder("../modules/outer").build())
                .build()
                .apply(request("a", "small"));
        RequestStatus own =
                world.flow(sdk -> sdk.writeOutput("a.tf", module)).build().apply(request("a", "small"));

        assertThat(expect(RequestPhase.REFUSED, nested).message()).contains("modules/inner has its own provider block");
        assertThat(expect(RequestPhase.REFUSED, own).message()).contains("could not be deleted again");
        assertThat(world.rootFiles()).isEmpty();
    }

    @Test
    void terraformFindsTheProviderBlockOfAModuleThatIsDownloaded(@TempDir Path elsewhere) throws IOException {
        Files.writeString(elsewhere.resolve("main.tf"), "provider \"terraform\" {\n  setting = 1\n}\n");
        Pipeline inHcl = sdk -> sdk.writeOutput("a.tf", "module \"a\" { source = \"" + elsewhere + "\" }");

        for (Pipeline pipeline :
                List.of(ModulePipeline.builder(elsewhere.toString()).build(), inHcl)) {
            assertThat(expect(RequestPhase.REFUSED, world.flow(pipeline).build().apply(request("a", "small")))
                            .message())
                    .contains("its own provider block");
        }
    }

    @Test
    void aRepeatedDeletionRunsAgainIfTheFirstsRunFailed() {
        Flow flow = world.flow().check(false).build();
        expect(RequestPhase.READY, flow.apply(request("a", "small")));
        world.fake.script("mobile", RunScript.applyError("Deletion is protected"));
        expect(RequestPhase.BLOCKED, flow.delete(request("a", "small")));
        assertThat(world.resources()).isOne();

        expect(RequestPhase.DELETED, world.flow().build().delete(request("a", "small")));

        assertThat(world.resources()).isZero();
    }

    @Test
    void ofTwoThatClashOneIsRefusedAndAnyPipelinesOutputsAreItsOwn() {
        world.remote.commit("Add", "mobile/shared.tf", "output \"shared\" { value = 1 }");
        Flow.Builder flow =
                world.flow(sdk -> sdk.writeOutput(sdk.objectName() + ".tf", """
                module "db" { # }
                  source = "../modules/database"
                  size = "%1$s"
                }
                output "%1$s" { value = module.db.host }
                """.formatted(sdk.objectName())));

        List<RequestStatus> statuses =
                World.together(flow, List.of(Intent.apply(request("a", "")), Intent.apply(request("b", ""))));

        assertThat(statuses)
                .extracting(RequestStatus::phase)
                .containsExactlyInAnyOrder(RequestPhase.READY, RequestPhase.REFUSED);
        assertThat(statuses.stream().flatMap(status -> status.outputs().names().stream()))
                .singleElement()
                .isIn("a", "b");
        assertThat(statuses).anyMatch(status -> status.message().contains("Duplicate module call"));
    }

    @Test
    void aSecretIsResolvedAtEachUseAndGoesWithItsRequest() {
        Map<String, Secret> vault = new ConcurrentHashMap<>(Map.of("shop/a-key", Secret.of("first-${secret}")));
        Flow flow = world.flow(World.database()
                        .secretInput("password", "spec.password")
                        .sensitiveOutput("url")
                        .build())
                .secrets(reference -> Optional.ofNullable(vault.get(reference.namespace() + "/" + reference.text())))
                .build();
        assertThat(expect(RequestPhase.REFUSED, flow.apply(request("b", "small")))
                        .message())
                .contains("'b-key' was not found");

        RequestStatus ready = expect(RequestPhase.READY, flow.apply(request("a", "small")));
        assertThat(ready.outputs().get("url").secret().reveal()).isEqualTo("db://first-${secret}");
        assertThat(world.variables()).singleElement().asString().startsWith("database__configure__shop__a__password_");
        FileSet repository = world.remote.files();
        assertThat(repository.paths()).noneMatch(path -> repository.text(path).contains("first-"));
        assertThat(ready.toValue().toJson() + ready.checkpoint()).doesNotContain("first-");

        vault.put("shop/a-key", Secret.of("second"));
        expect(RequestPhase.REFUSED, flow.apply(request("a", "bad")));
        Run later = world.tfe.runs().awaitEnd(world.fake.person().queueRun(world.workspace), Duration.ofMinutes(2));
        assertThat(later.hasChanges())
                .as("the check left the secret in force alone")
                .isFalse();

        assertThat(expect(RequestPhase.READY, flow.apply(request("a", "small")))
                        .outputs()
                        .get("url")
                        .secret()
                        .reveal())
                .isEqualTo("db://second");
        expect(RequestPhase.DELETED, flow.delete(request("a", "small")));
        assertThat(world.variables()).isEmpty();
    }
}

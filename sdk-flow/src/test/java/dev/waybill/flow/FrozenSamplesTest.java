package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A request with a secret, as an earlier release saved it while it waited for approval and after. The samples are never edited. */
class FrozenSamplesTest {
    @Test
    void statusesOfVersionOneAreReadWhole() throws IOException {
        Plan plan = expect(RequestPhase.AWAITING_APPROVAL, RequestStatus.of(sample("held.json")))
                .plan()
                .orElseThrow();
        RequestStatus ready = expect(RequestPhase.READY, RequestStatus.of(sample("ready.json")));

        assertThat(plan.changes())
                .map(change -> change.action() + " " + change.address() + " " + change.after())
                .containsExactly("create " + World.address("a") + " {\"id\":\"simulated\"}");
        assertThat(plan.outputChanges()).containsOnlyKeys("database__configure__shop__a__host");
        assertThat(ready.outputs().get("host").text()).isEqualTo("database__configure__shop__a__host");
        assertThat(ready.placements().get(0).files())
                .containsExactly("mobile/database__configure__shop__a.module.tf.json");
        assertThat(ready.commits())
                .containsExactly(ready.placements().get(0).commit().orElseThrow());
        assertThat(ready.url()).isPresent();
        assertThatThrownBy(() -> RequestStatus.of(sample("ready.json").with("version", 2)))
                .hasMessageContaining("Upgrade Waybill");
    }

    @Test
    void anApprovalOfAPlanThatVersionOneHeldStillCounts() throws IOException {
        try (World world = World.scripted(run -> World.echo(run).creates(World.address("a")))) {
            Flow flow = world.flow(World.database()
                            .secretInput("password", "spec.password")
                            .build())
                    .secrets(reference -> Optional.of(Secret.of("secret-of-" + reference.text())))
                    .approval(Approval.manual())
                    .build();

            expect(
                    RequestPhase.READY,
                    flow.run(Intent.apply(World.request("a", "small"))
                            .withCheckpoint(sample("checkpoint.json").toJson())
                            .withApprovedPlan(sample("held.json").get("plan.id").asString())));

            assertThat(world.variables()).containsExactly("database__configure__shop__a__password_be3ae4b6ed");
        }
    }

    private static Value sample(String name) throws IOException {
        return Json.parse(Files.readString(Path.of("../sdk-examples/src/test/formats/flow-approval-1", name)));
    }
}

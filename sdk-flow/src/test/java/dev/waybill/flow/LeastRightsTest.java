package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Secret;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.terraform.Approval;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A flow works with the rights that docs/production.md asks for its token. */
class LeastRightsTest {
    private static final Duration POLL = Duration.ofMillis(40);

    private final World world = World.scripted(run -> World.echo(run).creates(World.address("orders")));
    private final TfeClient team = clientWith(world.fake.teamToken("waybill"));

    @AfterEach
    void close() {
        team.close();
        world.close();
    }

    @Test
    void planningAndReadingOutputsAreEnoughWhereTheWorkspaceAppliesByItself() {
        Flow flow = watching(World.database().build()).build();

        grant("read", "none", "read-outputs");
        assertThat(expect(RequestPhase.FAILED, flow.apply(request("orders", "small")))
                        .commits())
                .isEmpty();

        grant("plan", "none", "none");
        RequestStatus unread = expect(RequestPhase.READY, flow.apply(request("unread", "small")));
        assertThat(unread.outputs()).isEmpty();
        assertThat(unread.message()).contains("outputs could not be read");

        grant("plan", "none", "read-outputs");
        assertThat(expect(RequestPhase.READY, flow.apply(request("orders", "small")))
                        .outputs()
                        .names())
                .containsExactly("host");
        expect(RequestPhase.DELETED, flow.delete(request("orders", "small")));
    }

    @Test
    void approvalsNeedTheRightToApplyAndSecretsThatToWriteVariables() {
        world.tfe
                .workspaces()
                .update(
                        world.workspace,
                        WorkspaceOptions.builder().autoApply(false).build());
        Flow flow = watching(World.database()
                        .secretInput("password", "spec.password")
                        .build())
                .secrets(reference -> Optional.of(Secret.of("hunter2")))
                .approval(Approval.refusingDestruction())
                .build();

        grant("apply", "write", "read-outputs");

        expect(RequestPhase.READY, flow.apply(request("orders", "small")));
    }

    @Test
    void aWorkspaceForEachRequestNeedsTheRightToManageWorkspaces() {
        try (TfeClient manager = clientWith(world.fake.teamToken("platform", "manage-workspaces"))) {
            Flow flow = world.flow()
                    .dispatcher(world.dispatcher(FilepathMode.NESTED_BY_METADATA))
                    .runner(Runner.workspacePerRequest(manager, "acme"))
                    .pollInterval(POLL)
                    .build();

            expect(RequestPhase.READY, flow.apply(request("orders", "small")));
            expect(RequestPhase.DELETED, flow.delete(request("orders", "small")));
        }
    }

    private Flow.Builder watching(Pipeline pipeline) {
        return world.flow(pipeline).runner(Runner.workspaces(team, "acme")).pollInterval(POLL);
    }

    private void grant(String runs, String variables, String state) {
        world.fake.grant(
                "waybill", world.workspace, Map.of("runs", runs, "variables", variables, "state-versions", state));
    }

    private TfeClient clientWith(Secret token) {
        return TfeClient.builder().address(world.fake.address()).token(token).build();
    }
}

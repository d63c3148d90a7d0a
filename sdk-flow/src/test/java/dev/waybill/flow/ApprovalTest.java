package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Approvals on a workspace that does not apply by itself, on real Terraform. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class ApprovalTest {
    private final World world = World.onTerraform(false);

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void anApprovalSeesOnlyItsOwnChangesAndOutlivesANeighbours() {
        Flow.Builder builder = world.flow()
                .approval(plan -> plan.changes().get(0).address().equals(World.address("a"))
                        ? Decision.hold("it is a")
                        : Decision.approve());
        Flow flow = builder.build();
        Intent a = Intent.apply(request("a", "small"));

        List<RequestStatus> statuses = World.together(
                builder, List.of(a, Intent.apply(request("b", "small")), Intent.apply(request("c", "small"))));

        RequestStatus held = expect(RequestPhase.AWAITING_APPROVAL, statuses.get(0));
        expect(RequestPhase.READY, statuses.get(1));
        expect(RequestPhase.READY, statuses.get(2));
        Plan plan = RequestStatus.of(held.toValue()).plan().orElseThrow();
        assertThat(plan.changes()).extracting(ResourceChange::address).containsExactly(World.address("a"));
        assertThat(plan.changes().get(0).after().get("input").asString()).isEqualTo("small");
        assertThat(held.message()).contains("it is a").doesNotContain("files alone");

        expect(
                RequestPhase.AWAITING_APPROVAL,
                flow.run(Intent.apply(request("a", "large")).resuming(held).withApprovedPlan(plan.id())));
        assertThat(world.rootFiles()).hasSize(2);
        expect(RequestPhase.READY, flow.run(a.resuming(held).withApprovedPlan(plan.id())));
    }

    @Test
    void aRunThatPlansSomethingElseIsNotConfirmedUntilThatIsApproved() {
        Flow flow = world.flow().approval(Approval.manual()).build();
        Intent intent = Intent.apply(request("a", "small"));
        String planId = flow.preview(intent.request()).plan().orElseThrow().id();
        RequestStatus accepted = World.until(
                flow, intent.withApprovedPlan(planId), status -> status.phase().equals(RequestPhase.COMMITTING));
        world.remote.commit("Grow", "modules/database/more.tf", "resource \"terraform_data\" \"more\" {}");

        RequestStatus held = expect(
                RequestPhase.AWAITING_APPROVAL,
                flow.run(intent.resuming(accepted).withApprovedPlan(planId)));

        assertThat(held.plan().orElseThrow().changes()).hasSize(2);
        assertThat(world.fake.requests("POST", "/runs/*/actions/apply")).isEmpty();
        expect(
                RequestPhase.READY,
                flow.run(intent.resuming(held)
                        .withApprovedPlan(held.plan().orElseThrow().id())));
    }

    @Test
    void aStrangersChangeInTheRunIsLeftToAPerson() {
        Flow flow = world.flow().approval(Approval.refusingDestruction()).build();
        Intent intent = Intent.apply(request("a", "small"));
        RequestStatus accepted =
                World.until(flow, intent, status -> status.phase().equals(RequestPhase.COMMITTING));
        world.remote.commit("Add", "mobile/other.tf", "resource \"terraform_data\" \"other\" {}");

        RequestStatus held = expect(RequestPhase.AWAITING_APPROVAL, flow.run(intent.resuming(accepted)));

        assertThat(held.message()).contains("has not seen approved, such as to terraform_data.other");
        assertThat(world.fake.requests("POST", "/runs/*/actions/apply")).isEmpty();
    }

    @Test
    void aNeighboursFailedApplyBlocksUntilItIsDeleted() {
        Flow flow = world.flow().approval(Approval.automatic()).build();
        Intent b = Intent.apply(request("b", "small"));
        expect(RequestPhase.FAILED, flow.apply(request("a", "boom")));

        RequestStatus blocked = expect(RequestPhase.BLOCKED, flow.run(b));

        assertThat(blocked.message()).contains("out of capacity");
        assertThat(world.resources()).isOne();
        Intent deletion = Intent.delete(request("a", "boom"));
        expect(RequestPhase.DELETED, World.until(flow, deletion, status -> false));
        expect(RequestPhase.READY, World.until(flow, b.resuming(blocked), status -> false));
    }

    @Test
    void withoutAnApprovalTheFlowConfirmsNothing() {
        Flow flow = world.flow().check(false).build();
        Intent intent = Intent.apply(request("a", "small"));

        RequestStatus held = expect(RequestPhase.AWAITING_APPROVAL, flow.run(intent));
        world.fake
                .person()
                .confirm(Path.of(held.url().orElseThrow().getPath())
                        .getFileName()
                        .toString());

        expect(RequestPhase.READY, World.until(flow, intent.resuming(held), status -> false));
        assertThat(expect(
                                RequestPhase.REFUSED,
                                world.flow()
                                        .approval(Approval.refusingDestruction())
                                        .build()
                                        .delete(intent.request()))
                        .message())
                .contains("rejected");
    }
}

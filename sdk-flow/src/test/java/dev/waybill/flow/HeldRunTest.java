package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.Fault;
import dev.waybill.tfe.TfeClient;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A held run that its runner cannot resume, and so plans again at every look. The runner is simulated. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class HeldRunTest {
    private static final Plan PLANNED = Plan.builder("planned")
            .change(ResourceChange.of(World.address("a"), "terraform_data", ChangeAction.CREATE))
            .build();

    private static final Runner JUDGES_AS_IT_STARTS = job -> job.request()
            .checkpoint()
            .map(approved -> UnitResult.builder(
                            approved.equals("true") ? UnitStatus.APPLIED : UnitStatus.AWAITING_APPROVAL)
                    .plan(PLANNED))
            .orElseGet(() -> UnitResult.builder(UnitStatus.RUNNING)
                    .retryAfter(Duration.ofMillis(20))
                    .checkpoint(String.valueOf(
                            job.request().approval().decide(PLANNED).isApproved())))
            .build();

    private final World world = World.scripted(World::echo);
    private final Intent intent = Intent.apply(request("a", "small"));
    private Runner runner = JUDGES_AS_IT_STARTS;
    private final Flow.Builder builder = world.flow().check(false).runner(job -> runner.step(job));

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void anApprovalCountsThoughItComesJustAfterThePlanWasJudged() {
        Flow flow = builder.approval(Approval.manual()).build();
        RequestStatus held = heldForItsRun(flow);
        Intent approved = intent.withApprovedPlan(held.plan().orElseThrow().id());

        RequestStatus plannedAgain = look(flow, approved.resuming(held));

        assertThat(plannedAgain.message()).isEqualTo("The run's changes are approved.");
        expect(RequestPhase.READY, flow.run(approved.resuming(plannedAgain)));
    }

    @Test
    void theHoldStandsThoughThePlanStartsOverAndItsEndIsLookedForSoon() {
        Flow flow = builder.approval(Approval.manual()).build();
        RequestStatus held = heldForItsRun(flow);
        runner = job -> UnitResult.builder(UnitStatus.RUNNING).build();

        RequestStatus plannedAgain = look(flow, intent.resuming(held));

        assertThat(plannedAgain.toValue()).isEqualTo(held.toValue());
        assertThat(plannedAgain.retryAfter().orElseThrow()).isLessThanOrEqualTo(Duration.ofMillis(200));
    }

    @Test
    void theHoldHidesNoOutage() {
        Flow flow = builder.approval(Approval.manual()).build();
        RequestStatus held = heldForItsRun(flow);
        world.fake.inject(Fault.proxyError(503));
        try (TfeClient impatient = TfeClient.builder()
                .address(world.fake.address())
                .token(world.fake.token())
                .maxRetries(0)
                .build()) {
            runner = Runner.workspaces(impatient, "acme");

            assertThat(expect(RequestPhase.RUNNING, look(flow, intent.resuming(held)))
                            .message())
                    .contains("503");
        }
    }

    @Test
    void aRunnersOwnHoldEndsWhenItSaysSo() {
        Flow flow = builder.build();
        runner = job -> UnitResult.builder(UnitStatus.AWAITING_APPROVAL)
                .plan(PLANNED)
                .message("Not before ten.")
                .build();
        RequestStatus held = expect(RequestPhase.AWAITING_APPROVAL, flow.run(intent));
        assertThat(held.message()).isEqualTo("The run is held. Not before ten.");
        runner = JUDGES_AS_IT_STARTS;

        expect(RequestPhase.RUNNING, look(flow, intent.resuming(held)));
    }

    /** With no check, the files are approved first, and the run's plan is news. */
    private RequestStatus heldForItsRun(Flow flow) {
        RequestStatus files = flow.run(intent);
        return expect(
                RequestPhase.AWAITING_APPROVAL,
                flow.run(intent.resuming(files)
                        .withApprovedPlan(files.plan().orElseThrow().id())));
    }

    private static RequestStatus look(Flow flow, Intent intent) {
        flow.wake();
        return World.step(flow, intent);
    }
}

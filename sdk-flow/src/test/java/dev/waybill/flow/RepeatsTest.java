package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Secret;
import dev.waybill.gitstate.Forge;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.PullRequests;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.GitFaults;
import dev.waybill.testkit.RunScript;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Asking again, at awkward times. Runs are simulated. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class RepeatsTest {
    private final AtomicBoolean providerIsDown = new AtomicBoolean();
    private final World world =
            World.scripted(run -> providerIsDown.get() ? RunScript.applyError("No route to host") : World.echo(run));
    private final Resource request = request("a", "small");

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void aBadVersionDuringAPushLeavesThatPushItsSecret() {
        try (GitStateStore store = GitStateStore.builder(world.remote.httpUrl()).build()) {
            Flow flow = withSecret()
                    .dispatcher(World.dispatcher(store, FilepathMode.NONE))
                    .build();
            Intent bad = Intent.apply(Resource.of(request.getValue("").without("spec.size")));
            RequestStatus status =
                    World.until(flow, Intent.apply(request), now -> now.phase().equals(RequestPhase.COMMITTING));
            try (GitFaults.Stall push = world.remote.faults().stallNextPush()) {
                status = flow.step(Intent.apply(request).resuming(status));
                push.awaitReached();
                status = expect(RequestPhase.COMMITTING, flow.step(bad.resuming(status)));
            }

            expect(RequestPhase.REFUSED, flow.run(bad.resuming(status)));

            assertThat(world.rootFiles()).hasSize(1);
            assertThat(world.variables()).hasSize(1);
        }
    }

    @Test
    void whatARenamedPipelineDeliveredIsNeitherDoubledNorLeftBehind() {
        RequestStatus ready = expect(RequestPhase.READY, world.flow().build().apply(request));
        Flow renamed = Flow.builder("database")
                .pipeline("provision", World.database().build())
                .dispatcher(world.dispatcher(FilepathMode.NONE))
                .runner(Runner.workspaces(world.tfe, "acme"))
                .pollInterval(Duration.ofMillis(200))
                .build();

        RequestStatus refused =
                expect(RequestPhase.REFUSED, renamed.run(Intent.apply(request).resuming(ready)));
        assertThat(refused.message()).contains("pipeline configure", "no longer has");
        assertThat(world.rootFiles()).hasSize(1);

        RequestStatus deleted =
                expect(RequestPhase.DELETED, renamed.run(Intent.delete(request).resuming(refused)));
        assertThat(world.store.placements()).isEmpty();

        expect(RequestPhase.READY, renamed.run(Intent.apply(request).resuming(deleted)));
    }

    @Test
    void aBadVersionLeavesAnOpenPullRequestItsSecret() {
        try (GitStateStore store = GitStateStore.builder(world.remote.giteaUrl())
                .pullRequests(PullRequests.of(Forge.GITEA))
                .build()) {
            Flow flow = withSecret()
                    .dispatcher(World.dispatcher(store, FilepathMode.NONE))
                    .build();
            Intent bad = Intent.apply(Resource.of(request.getValue("").without("spec.size")));
            RequestStatus open = expect(RequestPhase.AWAITING_APPROVAL, flow.apply(request));

            RequestStatus refused = expect(RequestPhase.REFUSED, flow.run(bad.resuming(open)));
            assertThat(refused.message()).contains("pull request of an earlier version");
            assertThat(world.variables()).hasSize(1);

            expect(RequestPhase.DELETED, flow.run(Intent.delete(request).resuming(refused)));
            assertThat(world.variables()).isEmpty();
        }
    }

    @Test
    void aLongStopDoesNotCountTowardsTheTimeout() {
        RequestStatus saved = world.flow().build().step(Intent.apply(request));

        Flow nextDay = world.flow()
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofDays(1)))
                .build();

        expect(RequestPhase.READY, nextDay.run(Intent.apply(request).resuming(saved)));
    }

    @Test
    void anOutputThatHoldsASecretIsNeverStored() {
        world.fake.script(
                "mobile", RunScript.succeeds().output("database__configure__shop__a__host", "admin:hunter2@db"));

        RequestStatus ready = expect(RequestPhase.READY, withSecret().build().apply(request));

        assertThat(ready.outputs().get("host").secret().reveal()).isEqualTo("admin:hunter2@db");
        assertThat(ready.toValue().toJson()).doesNotContain("hunter2");
    }

    @Test
    void aRepeatedDeletionThatFailsOnItsOwnResourceBlamesNoNeighbour() {
        AtomicBoolean protect = new AtomicBoolean();
        Diagnostic error = Diagnostic.error("Deletion is protected", "").withAddress(World.address("a"));
        Flow flow = world.flow()
                .check(false)
                .runner(job -> protect.get()
                        ? UnitResult.builder(UnitStatus.FAILED)
                                .diagnostics(List.of(error))
                                .build()
                        : UnitResult.builder(UnitStatus.UNCHANGED).build())
                .build();
        expect(RequestPhase.READY, flow.apply(request));
        protect.set(true);

        expect(RequestPhase.FAILED, flow.delete(request));
        expect(RequestPhase.FAILED, flow.delete(request));
    }

    @Test
    void askingTheServiceAgainRetriesWhatIsBlocked(@TempDir Path directory) {
        try (FlowService service = FlowService.builder(directory)
                .add(world.flow().check(false).build())
                .start()) {
            providerIsDown.set(true);
            service.submit("database", request);
            await(service, Optional.of(RequestPhase.BLOCKED));
            providerIsDown.set(false);
            expect(RequestPhase.PENDING, service.submit("database", request));
            await(service, Optional.of(RequestPhase.READY));

            providerIsDown.set(true);
            service.delete("database", "shop", "a");
            await(service, Optional.of(RequestPhase.BLOCKED));
            providerIsDown.set(false);
            service.delete("database", "shop", "a");
            await(service, Optional.empty());
        }
    }

    private Flow.Builder withSecret() {
        return world.flow(World.database()
                        .secretInput("password", "spec.password")
                        .build())
                .check(false)
                .secrets(reference -> Optional.of(Secret.of("hunter2")));
    }

    private static void await(FlowService service, Optional<RequestPhase> phase) {
        World.await(() -> service.status("database", "shop", "a")
                .map(RequestStatus::phase)
                .equals(phase));
    }
}

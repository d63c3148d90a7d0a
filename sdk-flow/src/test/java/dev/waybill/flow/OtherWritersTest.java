package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Secret;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.GitRemote;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Another Promise, another process or a person changes the root between two of a request's steps. Runs are simulated. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class OtherWritersTest {
    private static final Intent APPLY = Intent.apply(request("a", "small"));

    private volatile Function<RunScript.Context, RunScript> script = World::echo;
    private final World world = World.scripted(run -> script.apply(run));
    private final GitRemote remote = world.remote;

    @AfterEach
    void close() {
        world.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        module "db" { source = "../modules/database" } | {"module": {"db": {}}}    | module.db
        locals { size = 1 }                            | {"locals": {"size": 2}}   | local.size
        """)
    void ofTwoThatPassTheirChecksAndDeclareOneNameOnlyTheFirstIsCommitted(String one, String other, String name) {
        Flow first = flow("cache", sdk -> sdk.writeOutput("cache.tf", one)).build();
        Flow second =
                flow("queue", sdk -> sdk.writeOutput("queue.tf.json", other)).build();
        RequestStatus checked = World.until(second, APPLY, now -> now.phase().equals(RequestPhase.COMMITTING));
        expect(RequestPhase.READY, first.apply(APPLY.request()));

        assertThat(expect(RequestPhase.REFUSED, second.run(APPLY.resuming(checked)))
                        .message())
                .contains(name, "cache.tf");
        assertThat(world.rootFiles()).containsExactly("mobile/cache.tf");

        Flow renaming = flow("cache", sdk -> sdk.writeOutput("renamed.tf", one))
                .check(false)
                .build();
        expect(RequestPhase.READY, renaming.apply(APPLY.request()));
    }

    @Test
    void aRequestIsNotRefusedForAFaultThatAnotherMendsDuringItsCheck() {
        AtomicBoolean broken = new AtomicBoolean(true);
        script = run -> broken.getAndSet(false) ? RunScript.planError("A neighbour's fault") : World.echo(run);

        expect(RequestPhase.READY, flow().build().apply(APPLY.request()));
    }

    @Test
    void aChangeThatIsRevertedBeforeItsRunIsNotReady() {
        Flow flow = flow().check(false)
                .runner(job -> UnitResult.builder(UnitStatus.UNCHANGED).build())
                .build();
        String empty = remote.head().orElseThrow();
        RequestStatus committed = World.until(flow, APPLY, now -> now.phase().equals(RequestPhase.RUNNING));
        String placed = remote.head().orElseThrow();
        remote.delete(
                "Revert",
                remote.files()
                        .filter(path -> !remote.files(empty).contains(path))
                        .paths()
                        .toArray(String[]::new));

        assertThat(expect(RequestPhase.FAILED, flow.run(APPLY.resuming(committed)))
                        .message())
                .contains("reverted");

        remote.setBranch("main", placed);
        Intent delete = Intent.delete(APPLY.request());
        RequestStatus withdrawn = World.until(flow, delete, now -> now.phase().equals(RequestPhase.RUNNING));
        remote.commit("Revert", remote.files(placed));

        assertThat(expect(RequestPhase.FAILED, flow.run(delete.resuming(withdrawn)))
                        .message())
                .contains("reverted");
    }

    @Test
    void aChangeWhoseCommitIsSquashedGoesOnUnderTheNewOne() {
        Runner runner = job -> UnitResult.builder(UnitStatus.UNCHANGED).build();
        String empty = remote.head().orElseThrow();
        RequestStatus committed = World.until(
                flow().check(false).runner(runner).build(),
                APPLY,
                now -> now.phase().equals(RequestPhase.RUNNING));
        String placed = remote.commit("Add", "README.md", "State");
        remote.setBranch("main", empty);
        String squash = remote.commit("Squash", remote.files(placed));

        try (GitStateStore restarted = GitStateStore.builder(remote.url()).build()) {
            Flow flow = flow().check(false)
                    .runner(runner)
                    .dispatcher(World.dispatcher(restarted, FilepathMode.NONE))
                    .build();

            RequestStatus ready = expect(RequestPhase.READY, flow.run(APPLY.resuming(committed)));
            assertThat(ready.placements().get(0).commit()).contains(squash);
        }
    }

    @Test
    void aDeletionWhoseCommitIsSquashedStillEnds() {
        Flow.Builder flow = flow().check(false)
                .runner(job -> UnitResult.builder(UnitStatus.UNCHANGED).build());
        String empty = remote.head().orElseThrow();
        expect(RequestPhase.READY, flow.build().apply(APPLY.request()));
        Intent delete = Intent.delete(APPLY.request());
        RequestStatus withdrawn =
                World.until(flow.build(), delete, now -> now.phase().equals(RequestPhase.RUNNING));
        String gone = remote.commit("Add", "README.md", "State");
        remote.setBranch("main", empty);
        remote.commit("Squash", remote.files(gone));

        try (GitStateStore restarted = GitStateStore.builder(remote.url()).build()) {
            flow.dispatcher(World.dispatcher(restarted, FilepathMode.NONE));

            expect(RequestPhase.DELETED, flow.build().run(delete.resuming(withdrawn)));
        }
    }

    @Test
    void aCheckKeepsItsSecretsThroughAnOutageOfTheServerAndThenOfTheStore() {
        script = run -> run.variables().isEmpty() ? RunScript.planError("No value") : World.echo(run);
        AtomicBoolean down = new AtomicBoolean(true);
        OkHttpClient failingOnce = new OkHttpClient.Builder()
                .addInterceptor(chain -> {
                    if (chain.request().url().encodedPath().endsWith(world.workspace) && down.getAndSet(false)) {
                        remote.faults().failNextRequest(503);
                        throw new IOException("down");
                    }
                    return chain.proceed(chain.request());
                })
                .build();
        try (GitStateStore store =
                        GitStateStore.builder(remote.httpUrl()).maxRetries(0).build();
                TfeClient tfe = TfeClient.builder()
                        .address(world.fake.address())
                        .token(world.fake.token())
                        .httpClient(failingOnce)
                        .maxRetries(0)
                        .build()) {
            Flow flow = flow(
                            "database",
                            World.database()
                                    .secretInput("password", "spec.password")
                                    .build())
                    .secrets(reference -> Optional.of(Secret.of("hunter2")))
                    .dispatcher(World.dispatcher(store, FilepathMode.NONE))
                    .runner(Runner.workspaces(tfe, "acme"))
                    .build();

            expect(RequestPhase.PREVIEWED, flow.preview(APPLY.request()));
        }
        assertThat(down).isFalse();
        assertThat(world.checks()).isOne();
        assertThat(world.variables()).isEmpty();
    }

    private Flow.Builder flow() {
        return flow("database", World.database().build());
    }

    private Flow.Builder flow(String promise, Pipeline pipeline) {
        return Flow.builder(promise)
                .pipeline("configure", pipeline)
                .dispatcher(world.dispatcher(FilepathMode.NONE))
                .runner(Runner.workspaces(world.tfe, "acme"))
                .clock(World.CLOCK)
                .pollInterval(Duration.ofMillis(40));
    }
}

package dev.waybill.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.StateStore;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.terraform.ModulePipeline;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.GitRemote;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.variables.Variable;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;

/** A real repository, and a fake server whose workspace {@code mobile} watches it. */
final class World implements AutoCloseable {
    /** Fails at the plan for the size "bad", and in the apply for "boom". */
    static final String MODULE = """
            variable "size" {
              type = string
              validation {
                condition     = var.size != "bad"
                error_message = "That size is not on offer."
              }
            }
            variable "password" {
              default   = "none"
              sensitive = true
            }
            resource "terraform_data" "db" {
              input            = var.size
              triggers_replace = [var.password, var.size == "boom"]
              provisioner "local-exec" {
                command = var.size == "boom" ? "echo out of capacity; exit 1" : "true"
              }
            }
            output "host" { value = "db-${terraform_data.db.output}" }
            output "url" {
              value     = "db://${var.password}"
              sensitive = true
            }
            """;

    private static final ThreadLocal<Instant> STEP_TIME = new ThreadLocal<>();

    /** Real time, but for standing still during {@link #step}. */
    static final Clock CLOCK = ((InstantSource) () -> Objects.requireNonNullElseGet(STEP_TIME.get(), Instant::now))
            .withZone(ZoneOffset.UTC);

    final GitRemote remote = GitRemote.create();
    final FakeTfe fake;
    final TfeClient tfe;
    final GitStateStore store = GitStateStore.builder(remote.url()).build();
    final String workspace;

    private World(FakeTfe.Builder server, boolean autoApply) {
        fake = server.watchInterval(Duration.ofMillis(100)).start();
        tfe = TfeClient.builder().address(fake.address()).token(fake.token()).build();
        remote.commit(
                "Start",
                FileSet.builder().add("modules/database/main.tf", MODULE).build());
        String token = fake.connectRepository("acme/state", URI.create(remote.url()));
        workspace = fake.createWorkspace(
                "mobile",
                Map.of(
                        "auto-apply",
                        autoApply,
                        "queue-all-runs",
                        true,
                        "working-directory",
                        "mobile",
                        "vcs-repo",
                        Map.of("identifier", "acme/state", "oauth-token-id", token)));
        fake.pollRepositories();
    }

    static World onTerraform(boolean autoApply) {
        return new World(
                FakeTfe.builder().terraform(Needs.program("terraform")).environment(Map.of("CHECKPOINT_DISABLE", "1")),
                autoApply);
    }

    static World scripted(Function<RunScript.Context, RunScript> script) {
        return new World(FakeTfe.builder().defaultScript(script), true);
    }

    /** Every run succeeds, and gives each output that is declared its own name as its value. */
    static RunScript echo(RunScript.Context run) {
        RunScript script = RunScript.succeeds();
        for (String path :
                run.files().filter(name -> name.endsWith(".module.tf.json")).paths()) {
            for (String output :
                    Json.parse(run.files().text(path)).get("output").asMap().keySet()) {
                script = script.output(output, output);
            }
        }
        return script;
    }

    static ModulePipeline.Builder database() {
        return ModulePipeline.builder("../modules/database")
                .selector("workspace", "spec.team")
                .input("size", "spec.size")
                .output("host");
    }

    static Resource request(String name, String size) {
        return Resource.of(Value.of(Map.of(
                "metadata",
                Map.of("namespace", "shop", "name", name),
                "spec",
                Map.of("team", "mobile", "size", size, "password", name + "-key"))));
    }

    static String address(String name) {
        return "module.database__configure__shop__" + name + ".terraform_data.db";
    }

    Dispatcher dispatcher(FilepathMode mode) {
        return dispatcher(store, mode);
    }

    static Dispatcher dispatcher(StateStore store, FilepathMode mode) {
        Destination mobile = Destination.builder("mobile")
                .label("workspace", "mobile")
                .filepathMode(mode)
                .build();
        return Dispatcher.builder()
                .scheduler(Scheduler.of(List.of(mobile)))
                .store(store)
                .build();
    }

    Flow.Builder flow() {
        return flow(database().build());
    }

    Flow.Builder flow(Pipeline pipeline) {
        return Flow.builder("database")
                .pipeline("configure", pipeline)
                .dispatcher(dispatcher(FilepathMode.NONE))
                .runner(Runner.workspaces(tfe, "acme"))
                .clock(CLOCK)
                .pollInterval(Duration.ofMillis(200));
    }

    List<RequestStatus> together(List<Intent> intents) {
        return together(flow(), intents);
    }

    /** Steps the intents in turn until each has ended or waits for someone else. Time moves only between the rounds, so that a slow machine splits no batch. */
    static List<RequestStatus> together(Flow.Builder builder, List<Intent> intents) {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.now());
        InstantSource time = now::get;
        Flow flow = builder.clock(time.withZone(ZoneOffset.UTC)).build();
        List<RequestStatus> statuses =
                new ArrayList<>(intents.stream().map(flow::step).toList());
        while (statuses.stream().anyMatch(World::isUnderWay)) {
            pause();
            now.updateAndGet(before -> before.plusMillis(20));
            for (int i = 0; i < intents.size(); i++) {
                if (isUnderWay(statuses.get(i))) {
                    statuses.set(i, flow.step(intents.get(i).resuming(statuses.get(i))));
                }
            }
        }
        return statuses;
    }

    /** A step that takes no time, so that on a slow machine too it ends where a request waits for others to gather. */
    static RequestStatus step(Flow flow, Intent intent) {
        STEP_TIME.set(Instant.now());
        try {
            return flow.step(intent);
        } finally {
            STEP_TIME.remove();
        }
    }

    /** Steps until the status passes the test or is final. */
    static RequestStatus until(Flow flow, Intent intent, Predicate<RequestStatus> test) {
        RequestStatus status = step(flow, intent);
        while (!test.test(status) && !status.phase().isFinal()) {
            pause();
            status = step(flow, intent.resuming(status));
        }
        return status;
    }

    /** The test's own timeout is the deadline. */
    static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            pause();
        }
    }

    static RequestStatus expect(RequestPhase phase, RequestStatus status) {
        assertThat(status.phase()).as(status.message()).isEqualTo(phase);
        return status;
    }

    List<String> rootFiles() {
        return remote.files().filter(path -> path.matches("mobile/[^/]+")).paths();
    }

    int resources() {
        return tfe.workspaces().read(workspace).resourceCount().orElseThrow();
    }

    List<String> variables() {
        return tfe.variables().list(workspace).stream().map(Variable::key).toList();
    }

    long checks() {
        return fake.requests("POST", "/workspaces/*/configuration-versions").size();
    }

    @Override
    public void close() {
        tfe.close();
        store.close();
        fake.close();
        remote.close();
    }

    private static boolean isUnderWay(RequestStatus status) {
        return List.of(RequestPhase.CHECKING, RequestPhase.COMMITTING, RequestPhase.RUNNING)
                .contains(status.phase());
    }

    private static void pause() {
        try {
            Thread.sleep(20);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}

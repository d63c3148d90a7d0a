package dev.waybill.flow;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.flow.internal.database.Database;
import dev.waybill.flow.internal.database.RequestKey;
import dev.waybill.flow.internal.database.RequestTable;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.testing.Gitea;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Two processes on PostgreSQL and Gitea, with the fake server running real Terraform, and killed as they work. */
class ReplicasTest {
    private static final int REQUESTS = 50;

    @RegisterExtension
    final Gitea gitea = new Gitea();

    @TempDir
    Path directory;

    private final Random random = new Random(14);
    private final Process[] replicas = new Process[2];
    private List<String> arguments;

    /** A replica. Its arguments are the database, the repository and the server. */
    public static void main(String[] args) throws IOException {
        TfeClient tfe = TfeClient.builder()
                .address(URI.create(args[2]))
                .token(Secret.of(args[3]))
                .build();
        FlowService unused = FlowService.builder(new Postgres(args[0]).pool())
                .add(flow(GitStateStore.builder(args[1]).build(), tfe))
                .takeoverTime(Duration.ofSeconds(2))
                .start();
        // It ends with the test, however that ends.
        Runtime.getRuntime().halt(System.in.read());
    }

    @AfterEach
    void killAll() throws InterruptedException {
        for (Process replica : replicas) {
            if (replica != null) {
                replica.destroyForcibly().waitFor();
            }
        }
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void fiftyRequestsOfWhichFiveAreBadGoInAndOutWhileReplicasAreKilled() throws Exception {
        Path journal = directory.resolve("created");
        gitea.commit(
                "modules/database/main.tf",
                World.MODULE.replace("\"true\"", "\"echo ${var.size} >> " + journal + "\""));
        try (Postgres postgres = Postgres.create();
                HikariDataSource pool = postgres.pool();
                FakeTfe fake = FakeTfe.builder()
                        .terraform(Needs.program("terraform"))
                        .environment(Map.of("CHECKPOINT_DISABLE", "1"))
                        .start()) {
            String token = fake.connectRepository("acme/state", gitea.urlWithCredentials());
            String workspace = fake.createWorkspace(
                    "mobile",
                    Map.of(
                            "auto-apply",
                            true,
                            "queue-all-runs",
                            true,
                            "working-directory",
                            "mobile",
                            "vcs-repo",
                            Map.of("identifier", "acme/state", "oauth-token-id", token)));
            arguments = List.of(
                    postgres.url(),
                    gitea.urlWithCredentials().toString(),
                    fake.address().toString(),
                    fake.token().reveal());
            // The table itself, since a third service would take part in the work.
            RequestTable table = new RequestTable(Database.open(pool));
            List<String> names =
                    IntStream.range(0, REQUESTS).mapToObj(i -> "r" + i).toList();
            Predicate<String> isBad = name -> name.endsWith("7");
            start(0);
            start(1);

            names.forEach(name -> table.submit(
                    RequestKey.of("database", "shop", name), World.request(name, isBad.test(name) ? "bad" : name)));
            killThoseAtWork(table, postgres, RequestPhase.CHECKING, RequestPhase.COMMITTING, RequestPhase.RUNNING);
            World.await(() -> table.list("database").stream()
                    .allMatch(request -> request.status().phase().isFinal()));

            assertThat(table.list("database")).hasSize(REQUESTS).allSatisfy(request -> {
                String name = request.request().getName();
                RequestStatus status =
                        World.expect(isBad.test(name) ? RequestPhase.REFUSED : RequestPhase.READY, request.status());
                assertThat(status.outputs().nonSensitive())
                        .isEqualTo(Value.of(isBad.test(name) ? Map.of() : Map.of("host", "db-" + name)));
            });
            assertThat(Files.readAllLines(journal))
                    .as("each was created once")
                    .containsExactlyInAnyOrderElementsOf(
                            names.stream().filter(isBad.negate()).toList());

            names.forEach(name -> table.delete(RequestKey.of("database", "shop", name)));
            killThoseAtWork(table, postgres, RequestPhase.COMMITTING);
            World.await(() -> table.list("database").stream()
                    .allMatch(request -> request.status().phase().isFinal()));

            assertThat(table.list("database")).isEmpty();
            assertThat(fake.read("/workspaces/" + workspace)
                            .get("data.attributes.resource-count")
                            .asInt())
                    .isZero();
            try (GitStateStore store = GitStateStore.builder(arguments.get(1)).build()) {
                assertThat(store.placements()).isEmpty();
            }
            killAll();
        }
    }

    /** Kills the replica that is at work at a random moment after a request has reached each phase, unless all have passed it. */
    private void killThoseAtWork(RequestTable table, Postgres postgres, RequestPhase... phases) throws Exception {
        for (RequestPhase phase : phases) {
            World.await(() -> {
                List<RequestPhase> now = table.list("database").stream()
                        .map(request -> request.status().phase())
                        .toList();
                return now.contains(phase) || now.stream().allMatch(RequestPhase::isFinal);
            });
            Thread.sleep(random.nextInt(300));
            String holder = postgres.execute("SELECT picked_by FROM waybill_tasks");
            int victim = holder != null && holder.endsWith("/" + replicas[0].pid()) ? 0 : 1;
            replicas[victim].destroyForcibly().waitFor();
            start(victim);
        }
    }

    private void start(int replica) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "-Djava.io.tmpdir=" + directory,
                "-cp",
                System.getProperty("java.class.path"),
                ReplicasTest.class.getName()));
        command.addAll(arguments);
        replicas[replica] = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        directory.resolve("log").toFile()))
                .start();
    }

    private static Flow flow(GitStateStore store, TfeClient tfe) {
        return Flow.builder("database")
                .pipeline("configure", World.database().build())
                .dispatcher(World.dispatcher(store, FilepathMode.NONE))
                .runner(Runner.workspaces(tfe, "acme"))
                .pollInterval(Duration.ofMillis(500))
                .build();
    }
}

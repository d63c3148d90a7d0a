package dev.waybill.flow;

import static dev.waybill.flow.World.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.webhooks.InvalidSignatureException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs are simulated. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class FlowServiceTest {
    private static final String FILE = "mobile/database__configure__shop__a.module.tf.json";

    private final World world =
            World.scripted(run -> World.echo(run).sensitiveOutput("database__configure__shop__a__url", "hunter2"));

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void aRequestOutlivesARestartAndLeavesNoSensitiveOutputOnDisk() {
        Flow.Builder flow =
                world.flow(World.database().sensitiveOutput("url").build()).approval(Approval.manual());
        String planId;
        try (FlowService first =
                FlowService.builder(directory).add(flow.build()).start()) {
            assertThat(first.submit("database", request("a", "small")).phase()).isEqualTo(RequestPhase.PENDING);
            planId = await(first, "a", RequestPhase.AWAITING_APPROVAL)
                    .plan()
                    .orElseThrow()
                    .id();
        }
        List<SubmittedRequest> heard = new CopyOnWriteArrayList<>();
        try (FlowService second = FlowService.builder(directory)
                .add(flow.build())
                .listener(heard::add)
                .start()) {
            assertThatThrownBy(() -> second.approve("database", "shop", "a", "plan-other"))
                    .hasMessageContaining("does not wait for approval");
            second.approve("database", "shop", "a", planId);

            assertThat(await(second, "a", RequestPhase.READY).outputs().names()).containsExactly("host");
            assertThat(second.list("database"))
                    .extracting(SubmittedRequest::request)
                    .containsExactly(request("a", "small"));
            assertThat(second.isHealthy()).isTrue();
        }
        assertThat(heard.get(heard.size() - 1)
                        .status()
                        .outputs()
                        .get("url")
                        .secret()
                        .reveal())
                .isEqualTo("hunter2");
        FileSet disk = FileSet.read(directory);
        assertThat(disk.paths())
                .anyMatch(path -> disk.text(path).contains("shop__a__host"))
                .noneMatch(path -> disk.text(path).contains("hunter2"));
    }

    @Test
    void theNewestVersionWinsEvenDuringAStep() throws Exception {
        CountDownLatch inStep = new CountDownLatch(1);
        CountDownLatch resubmitted = new CountDownLatch(1);
        Pipeline slow = sdk -> {
            inStep.countDown();
            resubmitted.await();
            World.database().build().run(sdk);
        };
        try (FlowService service =
                FlowService.builder(directory).add(world.flow(slow).build()).start()) {
            service.submit("database", request("a", "small"));
            inStep.await();
            service.submit("database", request("a", "large"));
            resubmitted.countDown();

            await(service, "a", RequestPhase.READY);
            assertThat(world.remote.commits()).hasSize(2);
            assertThat(world.remote.files().text(FILE)).contains("large");

            assertThat(service.delete("database", "shop", "a")).isTrue();
            World.await(() -> service.status("database", "shop", "a").isEmpty());
            assertThat(world.rootFiles()).doesNotContain(FILE);
            assertThat(service.delete("database", "shop", "a")).isFalse();
        }
    }

    @Test
    void aStalledReplicaCannotUndoItsSuccessorsWork() throws Exception {
        CountDownLatch aboutToPush = new CountDownLatch(1);
        CountDownLatch wakeUp = new CountDownLatch(1);
        Runner stalling = new Runner() {
            @Override
            public UnitResult step(Job job) {
                return UnitResult.builder(UnitStatus.UNCHANGED).build();
            }

            @Override
            public void prepare(Job job) {
                aboutToPush.countDown();
                World.await(() -> wakeUp.getCount() == 0);
            }
        };
        Flow.Builder flow = world.flow(World.database()
                        .secretInput("password", "spec.password")
                        .build())
                .secrets(reference -> Optional.of(Secret.of("s3cret")));
        Flow sound = flow.build();
        try (Postgres postgres = Postgres.create();
                HikariDataSource pool = postgres.pool();
                FlowService stalled = FlowService.builder(pool)
                        .add(flow.runner(stalling).build())
                        .takeoverTime(Duration.ofDays(1))
                        .start()) {
            stalled.submit("database", request("a", "small"));
            aboutToPush.await();
            stalled.delete("database", "shop", "a");
            postgres.execute("UPDATE waybill_tasks SET last_heartbeat = now() - interval '2 days'");

            try (FlowService successor = FlowService.builder(pool)
                    .add(sound)
                    .takeoverTime(Duration.ofSeconds(4))
                    .start()) {
                World.await(() -> successor.status("database", "shop", "a").isEmpty());
                wakeUp.countDown();

                World.await(() -> world.remote.commits().size() == 3
                        && successor.status("database", "shop", "a").isEmpty());
                assertThat(world.rootFiles()).doesNotContain(FILE);
            }
        }
    }

    @Test
    void aVerifiedNotificationEndsTheWaitForTheNextPoll() throws Exception {
        AtomicBoolean ended = new AtomicBoolean();
        Runner runner = job -> UnitResult.builder(ended.get() ? UnitStatus.APPLIED : UnitStatus.RUNNING)
                .message("applying")
                .retryAfter(Duration.ofDays(1))
                .build();
        byte[] body = "{\"payload_version\": 1, \"notifications\": [{\"trigger\": \"run:completed\"}]}".getBytes(UTF_8);
        Mac mac = Mac.getInstance("HmacSHA512");
        mac.init(new SecretKeySpec("key".getBytes(UTF_8), "HmacSHA512"));
        String signature = HexFormat.of().formatHex(mac.doFinal(body));
        try (FlowService service = FlowService.builder(directory)
                .add(world.flow().check(false).runner(runner).build())
                .start()) {
            service.submit("database", request("a", "small"));
            World.await(() -> service.status("database", "shop", "a")
                    .orElseThrow()
                    .message()
                    .contains("applying"));
            ended.set(true);

            assertThatThrownBy(() -> service.wake(body, signature, Secret.of("other")))
                    .isInstanceOf(InvalidSignatureException.class);
            service.wake(body, signature, Secret.of("key"));

            await(service, "a", RequestPhase.READY);
        }
    }

    @Test
    void badCallsAreRefusedAndANewerDatabaseIsLeftAlone() throws Exception {
        try (Postgres postgres = Postgres.create();
                HikariDataSource pool = postgres.pool()) {
            FlowService.Builder builder =
                    FlowService.builder(pool).add(world.flow().build());
            try (FlowService service = builder.start()) {
                assertThatThrownBy(() -> service.submit("cache", request("a", "small")))
                        .hasMessageContaining("[database]");
                assertThatThrownBy(() -> service.submit("database", request("A b", "small")))
                        .isInstanceOf(InvalidInputException.class);
                assertThatThrownBy(() -> service.submit("database", request("a", "x".repeat(1 << 20))))
                        .hasMessageContaining("1 MiB");
                assertThat(service.status("database", "shop", "'; \0")).isEmpty();
                assertThat(service.list("database")).isEmpty();
            }
            postgres.execute("UPDATE waybill_schema SET version = 2");

            assertThatThrownBy(builder::start).hasMessageContaining("newer Waybill");
        }
    }

    @Test
    void tablesOfVersionOneCarryOn() throws Exception {
        try (Postgres postgres = Postgres.create();
                HikariDataSource pool = postgres.pool()) {
            postgres.execute(Files.readString(Path.of("../sdk-examples/src/test/formats/flow-service-1.sql")));

            try (FlowService service =
                    FlowService.builder(pool).add(world.flow().build()).start()) {
                await(service, "a", RequestPhase.READY);
            }
            assertThat(world.checks()).as("it was past its check").isZero();
        }
    }

    private static RequestStatus await(FlowService service, String name, RequestPhase phase) {
        Supplier<RequestStatus> status =
                () -> service.status("database", "shop", name).orElseThrow();
        World.await(
                () -> status.get().phase().equals(phase) || status.get().phase().isFinal());
        return World.expect(phase, status.get());
    }
}

package dev.waybill.tfe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.internal.transport.Reader;
import dev.waybill.tfe.webhooks.InvalidSignatureException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SharedFollowingTest extends CommitTestBase {
    private static final Secret KEY = Secret.of("hook-key");

    private final ExecutorService threads = Executors.newCachedThreadPool();

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    @Test
    void followersOfAFailedRunReadTheRunListOnceBetweenThem() {
        String mobile = watching(Map.of());
        fake.script("mobile", RunScript.planError("Bad name"));
        DeliveredCommit commit = push("teams/mobile/a.tf");
        fake.advance(Duration.ofMinutes(2));

        for (int i = 0; i < 10; i++) {
            failureOf(() -> RunFollower.builder(tfe).build().step(mobile, commit), RunException.Reason.FAILED);
        }

        assertThat(fake.requests("GET", "/workspaces/*/runs")).hasSize(1);
    }

    @Test
    void aRunQueuedSinceTheSharedListIsSeenAtOnce() {
        String mobile = watching(Map.of());
        fake.script(
                "mobile", RunScript.planError("Bad name"), RunScript.succeeds().pausesAt("applying"));
        DeliveredCommit commit = push("teams/mobile/a.tf");
        fake.advance(Duration.ofSeconds(4));
        DeliveredCommit resumed =
                commit.withCheckpoint(follower.step(mobile, commit).checkpoint().orElseThrow());
        fake.advance(Duration.ofMinutes(2));
        failureOf(() -> follower.step(mobile, resumed), RunException.Reason.FAILED);

        String rerun = fake.person().queueRun(mobile);
        fake.advance(Duration.ofSeconds(4));

        assertThat(follower.step(mobile, resumed).runId()).contains(rerun);
    }

    @Test
    void aSensitiveValueIsFetchedOnceForEachState() {
        String mobile = watching(Map.of());
        fake.script(
                "mobile",
                RunScript.succeeds().sensitiveOutput("key", "old"),
                RunScript.succeeds().sensitiveOutput("key", "new"));

        for (String expected : List.of("old", "new")) {
            DeliveredCommit commit = push("teams/mobile/" + expected + ".tf");
            for (int i = 0; i < 3; i++) {
                Output key = RunFollower.builder(tfe)
                        .build()
                        .follow(mobile, commit)
                        .outputs()
                        .get("key");
                assertThat(key.reveal().asString()).isEqualTo(expected);
            }
        }

        assertThat(fake.requests("GET", "/state-version-outputs/*")).hasSize(2);
    }

    @Test
    void aStepSeesWhatHappenedJustBeforeIt() {
        String run = fake.person().queueRun(workspace);
        fake.advance(Duration.ofMinutes(2));
        assertThat(follower.step(run).status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);

        fake.person().discard(run);
        fake.advance(Duration.ofSeconds(4));

        assertThat(follower.step(run).status()).isEqualTo(UnitStatus.REJECTED);
    }

    @Test
    void oneTokenIsNeverShownWhatAnotherRead() {
        AtomicReference<Secret> token = new AtomicReference<>();
        try (TfeClient shared = inRealTime().token(token::get).build()) {
            fake.script("app", RunScript.succeeds().sensitiveOutput("key", "k"));
            unit().build().run(APPLY);
            String output =
                    tfe.stateVersionOutputs().readCurrent(workspace).get("key").id();
            token.set(fake.token());
            shared.readingAs(Reader.forStep(shared.api().sharedReads()))
                    .stateVersionOutputs()
                    .read(output);

            token.set(fake.teamToken("strangers"));

            assertThatThrownBy(
                            () -> shared.readingAs(Reader.forStep(shared.api().sharedReads()))
                                    .stateVersionOutputs()
                                    .read(output))
                    .isInstanceOf(NotFoundException.class);
        }
    }

    @Test
    void aVerifiedNotificationWakesEveryFollowerAndAForgedOneIsRefused() throws Exception {
        String mobile = watching(Map.of());
        DeliveredCommit commit = push("teams/mobile/a.tf");
        fake.advance(Duration.ofSeconds(4));
        String run = follower.step(mobile, commit).runId().orElseThrow();
        CountDownLatch waiting = new CountDownLatch(4);
        try (TfeClient client = inRealTime().build()) {
            List<Future<UnitResult>> results = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                RunFollower patient = RunFollower.builder(client)
                        .pollInterval(Duration.ofMinutes(30))
                        .listener(event -> waiting.countDown())
                        .build();
                boolean byId = i == 0;
                results.add(threads.submit(() -> byId ? patient.follow(run) : patient.follow(mobile, commit)));
            }
            waiting.await();
            fake.advance(Duration.ofMinutes(2));
            byte[] body = Value.of(Map.of("payload_version", 1, "workspace_id", mobile, "run_id", run))
                    .toJson()
                    .getBytes(UTF_8);
            RunFollower receiver = RunFollower.builder(client).build();

            assertThatThrownBy(() -> receiver.wake(body, sign(body), Secret.of("another")))
                    .isInstanceOf(InvalidSignatureException.class);
            assertThat(results).noneMatch(Future::isDone);
            assertThat(receiver.wake(body, sign(body), KEY).runId()).contains(run);

            for (Future<UnitResult> result : results) {
                assertThat(result.get(2, TimeUnit.MINUTES).status()).isEqualTo(UnitStatus.APPLIED);
            }
        }
    }

    private static String sign(byte[] body) throws Exception {
        Mac mac = Mac.getInstance("HmacSHA512");
        mac.init(new SecretKeySpec(KEY.reveal().getBytes(UTF_8), "HmacSHA512"));
        return HexFormat.of().formatHex(mac.doFinal(body));
    }
}

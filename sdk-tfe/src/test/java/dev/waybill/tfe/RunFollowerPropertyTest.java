package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Secret;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.UnitResult;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RunFollowerPropertyTest {
    private static final int SEEDS = 120;
    private static final Duration TIMEOUT = Duration.ofMinutes(15);
    private static final Map<String, String> OUTCOME_OF_STATUS = Map.of(
            "applied",
            "applied",
            "planned_and_finished",
            "unchanged",
            "discarded",
            "rejected",
            "errored",
            "failed",
            "canceled",
            "canceled",
            "stuck",
            "timed-out");

    /** Supplies only a clock that moves when the client sleeps. */
    @RegisterExtension
    final FakeTfe time =
            FakeTfe.builder().clock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC)).start();

    @Test
    void alwaysEndsConfirmsAtMostOnceAndNeverEarly() throws IOException {
        Set<String> outcomes = new HashSet<>();
        int confirmations = 0;
        try (MockWebServer server = new MockWebServer()) {
            server.start(InetAddress.getLoopbackAddress(), 0);
            try (TfeClient tfe = TfeClient.builder()
                    .address(server.url("/").uri())
                    .token(Secret.of("token"))
                    .clock(time.clock())
                    .sleeper(time.sleeper())
                    .maxRetries(1)
                    .build()) {
                for (int seed = 0; seed < SEEDS; seed++) {
                    Random random = new Random(seed * 7919L);
                    boolean manual = random.nextInt(4) == 0;
                    boolean restarting = random.nextBoolean();
                    WanderingRun run = new WanderingRun(random, manual || random.nextBoolean());
                    server.setDispatcher(run);
                    RunFollower.Builder follower = RunFollower.builder(tfe)
                            .timeout(TIMEOUT)
                            .pollInterval(Duration.ofSeconds(10))
                            .approval(manual ? Approval.manual() : Approval.automatic());

                    String outcome = outcomeOf(() -> restarting
                            ? stepWithRestarts(follower)
                            : follower.build().follow("run-1"));

                    assertThat(run.violations).as("seed %d", seed).isEmpty();
                    assertThat(run.acceptedConfirmations).as("seed %d", seed).isLessThanOrEqualTo(manual ? 0 : 1);
                    assertThat(outcome)
                            .as("seed %d at %s", seed, run.status())
                            .isEqualTo(OUTCOME_OF_STATUS.get(run.status()));
                    outcomes.add(outcome);
                    confirmations += run.acceptedConfirmations;
                }
            }
        }
        assertThat(outcomes).containsAll(OUTCOME_OF_STATUS.values());
        assertThat(confirmations).isGreaterThan(SEEDS / 4);
    }

    private UnitResult stepWithRestarts(RunFollower.Builder follower) {
        UnitResult result = follower.build().step("run-1");
        for (int steps = 0; result.retryAfter().isPresent(); steps++) {
            assertThat(steps).as("steps without an end").isLessThan(500);
            time.advance(result.retryAfter().orElseThrow());
            result = follower.build().step(result.checkpoint().orElseThrow());
        }
        return result;
    }

    private static String outcomeOf(Supplier<UnitResult> following) {
        try {
            return following.get().status().value();
        } catch (RunException failure) {
            return failure.reason().value();
        }
    }
}

package dev.waybill.tfe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.internal.kratix.DestinationWorkspace;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitToOutputsTest extends CommitTestBase {
    @Test
    void waitsForTheRunWithoutPollingTheRunList() {
        String mobile = watching(Map.of());
        fake.script("mobile", RunScript.succeeds().output("arn", "a"));
        DeliveredCommit commit = commit("teams/mobile/a.tf");

        UnitResult waiting = follower.step(mobile, commit);
        for (int i = 0; i < 5; i++) {
            waiting = follower.step(
                    mobile, commit.withCheckpoint(waiting.checkpoint().orElseThrow()));
        }
        assertThat(waiting.runId()).isEmpty();
        fake.pollRepositories();
        UnitResult result = follower.follow(
                mobile, commit.withCheckpoint(waiting.checkpoint().orElseThrow()));

        assertThat(result.outputs().get("arn").text()).isEqualTo("a");
        assertThat(fake.requests("GET", "/workspaces/*/runs")).hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void acceptsTheRunOfALaterCommitInTheSamePush() {
        String mobile = watching(Map.of());
        fake.script("mobile", RunScript.succeeds().output("both", true));
        DeliveredCommit ours = commit("teams/mobile/a.tf");
        push("teams/mobile/b.tf");

        assertThat(follower.follow(mobile, withHistory(ours)).outputs().names()).contains("both");
        assertThat(fake.requests("GET", "/workspaces/*/runs")).isEmpty();
        assertThat(failureOf(() -> follower.follow(mobile, ours), RunException.Reason.NO_RUN))
                .hasMessageContaining("idle for 5m")
                .hasMessageContaining("includedIn");
    }

    @Test
    void findsARunThatIsNoLongerTheCurrentOne() {
        String mobile = watching(Map.of());
        fake.script("mobile", RunScript.applyError("Bucket exists"));
        DeliveredCommit ours = push("teams/mobile/a.tf");
        push("teams/mobile/b.tf");
        fake.advance(Duration.ofMinutes(2));

        assertThat(failureOf(() -> follower.follow(mobile, ours), RunException.Reason.FAILED))
                .hasMessageContaining("Bucket exists");
    }

    @Test
    void movesOnToALaterRunWhenOursFails() {
        String mobile = watching(Map.of());
        fake.script(
                "mobile",
                RunScript.planError("A neighbour's typo"),
                RunScript.succeeds().output("fixed", true));
        DeliveredCommit ours = withHistory(push("teams/mobile/a.tf"));
        push("teams/mobile/b.tf");

        assertThat(follower.follow(mobile, ours).outputs().names()).contains("fixed");
        assertThat(events).anyMatch(event -> event.message().contains("includes it too"));
    }

    @Test
    void aRunThatMendsOursCountsLongAfterTheLastSavedCheckpoint() {
        String mobile = watching(Map.of());
        fake.script(
                "mobile",
                RunScript.planError("Expired credentials"),
                RunScript.succeeds().output("fixed", true));
        DeliveredCommit pushed = push("teams/mobile/a.tf");
        fake.advance(Duration.ofSeconds(7));
        UnitResult saved = follower.step(mobile, pushed);
        assertThat(saved.runId()).isPresent();
        fake.advance(Duration.ofDays(1));
        fake.person().queueRun(mobile);
        fake.advance(Duration.ofMinutes(2));

        UnitResult result =
                follower.step(mobile, pushed.withCheckpoint(saved.checkpoint().orElseThrow()));

        assertThat(result.outputs().names()).contains("fixed");
    }

    @Test
    void aLaterRunThatSucceededCountsThoughTheNewestFailed() {
        String mobile = watching(Map.of());
        fake.script(
                "mobile",
                RunScript.planError("Typo"),
                RunScript.succeeds().output("fixed", true),
                RunScript.planError("Again"));
        DeliveredCommit ours = withHistory(push("teams/mobile/a.tf"));
        fake.advance(Duration.ofSeconds(4));
        String saved = follower.step(mobile, ours).checkpoint().orElseThrow();
        push("teams/mobile/b.tf");
        push("teams/mobile/c.tf");
        fake.advance(Duration.ofMinutes(5));

        assertThat(follower.step(mobile, ours.withCheckpoint(saved)).outputs().names())
                .contains("fixed");
    }

    @Test
    void waitsOutAnOutageOfGitHoweverLongTheWorkspaceIsIdle() {
        String mobile = watching(Map.of());
        DeliveredCommit ours = commit("teams/mobile/a.tf");
        push("teams/mobile/b.tf");
        Instant mended = fake.clock().instant().plus(Duration.ofMinutes(8));

        UnitResult result = follower.follow(mobile, ours.includedIn(sha -> {
            if (fake.clock().instant().isBefore(mended)) {
                throw new WaybillException("Git is down.");
            }
            return sha.equals(git.head().orElseThrow());
        }));

        assertThat(result.succeeded()).isTrue();
        assertThat(events).anyMatch(event -> event.message().contains("Git is down"));
    }

    @Test
    void aFailureDoesNotStandWhileALaterRunCannotBeJudged() {
        String mobile = watching(Map.of());
        fake.script("mobile", RunScript.planError("A neighbour's typo"), RunScript.succeeds());
        DeliveredCommit ours = push("teams/mobile/a.tf");
        push("teams/mobile/b.tf");
        fake.advance(Duration.ofMinutes(5));
        DeliveredCommit blind = ours.includedIn(sha -> {
            throw new WaybillException("Git is down.");
        });

        RunException timedOut = failureOf(
                () -> RunFollower.builder(tfe)
                        .timeout(Duration.ofSeconds(9))
                        .build()
                        .follow(mobile, blind),
                RunException.Reason.TIMED_OUT);

        assertThat(timedOut).hasMessageContaining("Git is down");
        DeliveredCommit resumed =
                withHistory(ours).withCheckpoint(timedOut.checkpoint().orElseThrow());
        assertThat(follower.step(mobile, resumed).succeeded()).isTrue();
    }

    @Test
    void findsTheRunOnAServerThatIgnoresIncludes() {
        String mobile = watching(Map.of());
        fake.script("mobile", RunScript.succeeds().output("ours", true), RunScript.succeeds());
        DeliveredCommit ours = push("teams/mobile/a.tf");
        push("teams/mobile/b.tf");
        fake.advance(Duration.ofMinutes(5));
        OkHttpClient ignoring = new OkHttpClient.Builder()
                .addInterceptor(chain -> chain.proceed(chain.request()
                        .newBuilder()
                        .url(chain.request()
                                .url()
                                .newBuilder()
                                .removeAllQueryParameters("include")
                                .build())
                        .build()))
                .build();

        try (TfeClient client = inRealTime().httpClient(ignoring).build()) {
            assertThat(RunFollower.builder(client)
                            .build()
                            .step(mobile, ours)
                            .outputs()
                            .names())
                    .contains("ours");
        }
    }

    @Test
    void saysWhoHoldsTheLockThatAnEarlierRunWaitsBehind() {
        String mobile = watching(Map.of());
        fake.person().lock(mobile);
        push("teams/mobile/earlier.tf");
        fake.advance(Duration.ofMinutes(1));

        UnitResult result = follower.step(mobile, withHistory(push("teams/mobile/a.tf")));

        assertThat(result.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(result.message()).contains("behind a lock");
    }

    @Test
    void saysWhenAnEarlierRunWaitsForAPerson() {
        String mobile = watching(Map.of("auto-apply", false));
        String earlier = tfe.workspaces().read(mobile).currentRun().id().orElseThrow();

        UnitResult result = follower.step(mobile, withHistory(push("teams/mobile/a.tf")));

        assertThat(result.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(result.url().orElseThrow().getPath()).endsWith(earlier);
    }

    @Test
    void saysAtOnceWhyNoRunWillCome() {
        String mobile = watching(Map.of("queue-all-runs", false));
        DeliveredCommit commit = push("teams/mobile/a.tf");

        assertThat(failureOf(() -> follower.step(mobile, commit), RunException.Reason.NO_RUN))
                .hasMessageContaining("ignores pushes until its first run");
        assertThat(failureOf(() -> follower.step(workspace, commit), RunException.Reason.NO_RUN))
                .hasMessageContaining("not connected to a repository");
        assertThat(failureOf(() -> follower.step(mobile, push("teams/mobile-web/a.tf")), RunException.Reason.NO_RUN))
                .hasMessageContaining("changes 'teams/mobile-web/a.tf', but the workspace watches teams/mobile/**");
    }

    @ParameterizedTest
    @CsvSource({
        "trigger-prefixes, modules/, modules/a.tf, true",
        "trigger-prefixes, modules, other/a.tf, false",
        "trigger-patterns, /modules/**/*.tf, modules/x/a.tf, true",
        "trigger-patterns, /modules/**/*.tf, teams/mobile/a.tf, false",
        "trigger-patterns, **/*.tf, anywhere/a.tf, true"
    })
    void agreesWithTheServerAboutTriggerPaths(String setting, String watched, String changed, boolean runs) {
        String mobile = watching(Map.of(setting, List.of(watched)));
        DeliveredCommit commit = push(changed);

        if (runs) {
            assertThat(follower.follow(mobile, commit).succeeded()).isTrue();
        } else {
            assertThat(failureOf(() -> follower.step(mobile, commit), RunException.Reason.NO_RUN))
                    .hasMessageContaining("watches");
        }
    }

    @Test
    void aPipelineGetsRetryAfterAndThenTheOutputs() {
        watching(Map.of());
        fake.script("mobile", RunScript.succeeds().output("arn", "a").sensitiveOutput("key", "k"));
        DeliveredCommit commit = push("teams/mobile/a.tf");
        Map<String, String> data = new HashMap<>(Map.of(
                "organization",
                "acme",
                "workspace",
                "mobile\r\n",
                "token",
                fake.token().reveal() + "\n",
                "address",
                fake.address() + "/"));
        data.replaceAll((key, value) -> Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
        DestinationWorkspace destination = DestinationWorkspace.fromSecret(Value.of(Map.of("data", data)));

        assertThat(destination.step(commit.wanted, client -> {}).retryAfter()).contains(Duration.ofSeconds(15));
        fake.inject(Fault.proxyError(502));
        assertThat(destination
                        .step(commit.wanted, client -> client.maxRetries(0))
                        .message())
                .contains("not answering");
        fake.advance(Duration.ofMinutes(2));

        UnitResult result = destination.step(commit.wanted, client -> {});
        assertThat(result.retryAfter()).isEmpty();
        assertThat(result.outputs().nonSensitive()).isEqualTo(Value.of(Map.of("arn", "a")));

        fake.inject(Fault.proxyError(502).times(Integer.MAX_VALUE));
        Consumer<TfeClient.Builder> impatient = client -> client.maxRetries(0).clock(fake.clock());
        String unanswered =
                destination.step(commit.wanted, impatient).checkpoint().orElseThrow();
        fake.advance(Duration.ofHours(1));
        failureOf(
                () -> destination.step(commit.withCheckpoint(unanswered).wanted, impatient),
                RunException.Reason.TIMED_OUT);
    }

    @Test
    void namesWhatIsWrongWithItsInput() {
        assertThatThrownBy(() -> DestinationWorkspace.fromSecret(
                        Value.of(Map.of("data", Map.of("organization", "YWNtZQ==", "token", "aHVudGVyMg==")))))
                .hasMessageContaining("has no 'workspace'")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(
                        () -> DestinationWorkspace.fromSecret(Value.of(Map.of("data", Map.of("token", "not base64")))))
                .hasMessage("data.token must be base64; plain text goes in a Secret's stringData");
        assertThatThrownBy(() -> DeliveredCommit.of("abc123")).hasMessageContaining("full SHA");
    }
}

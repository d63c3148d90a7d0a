package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.WaybillException;
import dev.waybill.terraform.UnitResult;
import dev.waybill.testing.Seeds;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableCategory;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The first seed puts every kind of fault at every request, and the others a random kind. None may become permanent, or change the result. */
class PassingFaultHuntTest extends CommitTestBase {
    private static final int FAULTS = 8;

    private boolean isDroppingConnections;

    static LongStream seeds() {
        return Seeds.upTo(1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void followingACommitEndsAsItWouldHave(long seed) throws IOException {
        Random random = new Random(seed);
        String mobile = watching(Map.of());
        fake.script(
                "mobile",
                RunScript.planError("A neighbour's typo"),
                RunScript.succeeds().sensitiveOutput("key", "k"));
        DeliveredCommit ours = push("teams/mobile/a.tf");
        fake.advance(Duration.ofSeconds(4));
        String saved = follower.step(mobile, ours).checkpoint().orElseThrow();
        String mending = push("teams/mobile/b.tf").sha();
        fake.advance(Duration.ofMinutes(5));
        DeliveredCommit commit = (seed % 2 == 0 ? ours : ours.withCheckpoint(saved)).includedIn(sha -> {
            if (random.nextInt(3) == 0) {
                throw new WaybillException("Git is down.");
            }
            return sha.equals(mending);
        });

        atEveryRequest(seed, settings -> settings.maxRetries(random.nextInt(2)), client -> {
            UnitResult result = RunFollower.builder(client)
                    .streamLogs(seed % 3 == 0)
                    .build()
                    .follow(mobile, commit);
            assertThat(result.outputs().get("key").reveal().asString()).isEqualTo("k");
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPlainCallSucceedsOnceOrSaysThatItMayHaveActed(long seed) throws IOException {
        AtomicInteger names = new AtomicInteger();

        atEveryRequest(seed, settings -> {}, client -> {
            String key = "key" + names.incrementAndGet();
            client.workspaces()
                    .update(
                            workspace,
                            WorkspaceOptions.builder().description(key).build());
            try {
                client.variables()
                        .create(
                                workspace,
                                VariableOptions.builder()
                                        .key(key)
                                        .value("v")
                                        .category(VariableCategory.TERRAFORM)
                                        .build());
            } catch (TfeException failure) {
                assertThat(failure.mayHaveTakenEffect())
                        .as(failure.getMessage())
                        .isTrue();
                assertThat(isDroppingConnections).as(failure.getMessage()).isFalse();
            }
            for (Variable variable : client.variables().list(workspace).toList()) {
                client.variables().delete(workspace, variable.id());
            }
            assertThat(client.workspaces().read(workspace).description()).contains(key);
            assertThat(fake.read("/workspaces/" + workspace + "/vars")
                            .get("data")
                            .asList())
                    .isEmpty();
        });
    }

    @Test
    void aLongRateLimitDoesNotCarryAFollowerPastItsDeadline() {
        String run = fake.person().queueRun(workspace);
        fake.inject(Fault.rateLimited(Duration.ofSeconds(150)).times(9));
        Instant start = fake.clock().instant();

        failureOf(
                () -> RunFollower.builder(tfe)
                        .timeout(Duration.ofSeconds(30))
                        .build()
                        .follow(run),
                RunException.Reason.TIMED_OUT);

        assertThat(fake.clock().instant()).isBefore(start.plusSeconds(40));
    }

    /** Does the work again and again, with a fault at its first request, then at its second, until there is none. */
    private void atEveryRequest(long seed, Consumer<TfeClient.Builder> settings, Consumer<TfeClient> work)
            throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        try (Relay relay = new Relay(fake.address())) {
            AtomicInteger before = new AtomicInteger(-1);
            for (int position = 0; before.get() < 0; position++) {
                for (int i = 0; i < (seed == 1 ? FAULTS : 1); i++) {
                    int kind = seed == 1 ? i : random.nextInt(FAULTS);
                    isDroppingConnections = kind >= FAULTS - 2;
                    before.set(position);
                    OkHttpClient http = new OkHttpClient.Builder()
                            .addInterceptor(chain -> {
                                if (before.getAndDecrement() == 0) {
                                    strike(kind, relay, chain);
                                }
                                return chain.proceed(chain.request());
                            })
                            .build();
                    TfeClient.Builder builder = TfeClient.builder()
                            .address(relay.address())
                            .token(fake.token())
                            .httpClient(http)
                            .clock(fake.clock())
                            .sleeper(fake.sleeper());
                    settings.accept(builder);
                    try (TfeClient client = builder.build()) {
                        work.accept(client);
                    }
                    http.connectionPool().evictAll();
                    fake.clearFaults();
                }
            }
        }
    }

    private void strike(int kind, Relay relay, Interceptor.Chain chain) throws IOException {
        switch (kind) {
            case 0 -> fake.inject(Fault.dropRequest());
            case 1 -> fake.inject(Fault.dropReply());
            case 2 -> fake.inject(Fault.rateLimited(Duration.ofSeconds(20)));
            case 3 -> fake.inject(Fault.proxyError(502).afterActing());
            case 4 -> fake.inject(Fault.status(503));
            case 5 -> {
                // A stall, as it ends: the request has arrived, and the client stops waiting for the reply.
                chain.proceed(chain.request()).close();
                throw new SocketTimeoutException("timeout");
            }
            case 6 -> relay.closeConnections();
            default -> relay.forgetConnections();
        }
    }
}

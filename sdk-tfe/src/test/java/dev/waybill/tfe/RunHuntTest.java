package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testing.Seeds;
import dev.waybill.testkit.RunScript;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import okhttp3.Interceptor;
import okhttp3.Response;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Searches for a crash, a race, a passing fault or a contradiction under which a run is doubled, mixed up or misreported. */
class RunHuntTest extends RunTestBase {
    private static final Duration POLL = Duration.ofSeconds(7);

    /** What a seed asks for, in a workspace of its own. */
    private final class Scene {
        final Random random;
        final String name;
        final String workspaceId;
        final boolean keyed;
        final boolean uploads;
        final boolean secrets;
        final Approval approval;

        Scene(long seed) {
            random = new Random(new SplittableRandom(seed).nextLong());
            name = "seed-" + seed;
            workspaceId = fake.createWorkspace(name);
            fake.uploadConfiguration(workspaceId, ROOT);
            keyed = random.nextInt(3) == 0;
            uploads = random.nextBoolean();
            secrets = random.nextBoolean();
            approval = random.nextBoolean() ? Approval.automatic() : Approval.refusingDestruction();
        }

        WorkspaceUnit unit(TfeClient client) {
            WorkspaceUnit.Builder unit = WorkspaceUnit.builder(client, workspaceId)
                    .pollInterval(POLL)
                    .maxRetries(1);
            if (keyed) {
                unit.idempotencyKey("order-1");
            }
            return (uploads ? unit.source(Source.of(ROOT)) : unit).build();
        }

        UnitRequest request(int id) {
            return UnitRequest.apply(approval).withInputs(secrets ? inputsOf(id) : Inputs.of(Map.of("id", id)));
        }

        void assertApplied(UnitResult result, int id) {
            assertThat(result.status()).as("%s: %s", name, result).isEqualTo(UnitStatus.APPLIED);
            assertThat(result.outputs().get("id").text()).as(name).isEqualTo(String.valueOf(id));
        }

        void assertLeftOnly(String... statuses) {
            assertThat(runStatuses(workspaceId)).as(name).containsExactly(statuses);
            assertThat(tfe.variables().list(workspaceId))
                    .as(name)
                    .allMatch(variable -> variable.key().equals("password"));
        }
    }

    static LongStream crashes() {
        return Seeds.upTo(6);
    }

    static LongStream races() {
        return Seeds.upTo(3);
    }

    static LongStream faults() {
        return Seeds.upTo(4);
    }

    static LongStream contradictions() {
        return Seeds.upTo(5);
    }

    @ParameterizedTest
    @MethodSource("crashes")
    void aCrashAroundAnyWriteEndsAsIfThereHadBeenNone(long seed) {
        Scene scene = new Scene(seed);
        boolean retried = scene.random.nextInt(3) == 0;
        if (retried) {
            fake.script(scene.name, RunScript.planError("Flaky"));
        }
        // A process dies just before or after a write, or after any step whose checkpoint it has not saved.
        AtomicInteger crashes = new AtomicInteger(1 + scene.random.nextInt(3));
        AtomicBoolean dead = new AtomicBoolean();
        BooleanSupplier dies = () -> {
            dead.set(dead.get() || (scene.random.nextInt(5) == 0 && crashes.getAndDecrement() > 0));
            return dead.get();
        };
        Interceptor mortal = chain -> {
            boolean write = !chain.request().method().equals("GET");
            if (!dead.get() && !(write && dies.getAsBoolean())) {
                Response reply = chain.proceed(chain.request());
                if (!(write && dies.getAsBoolean())) {
                    return reply;
                }
                reply.close();
            }
            throw new IOException("The process is gone");
        };

        UnitRequest saved = scene.request(1);
        UnitResult result;
        do {
            dead.set(false);
            result = scene.unit(clientThrough(mortal).maxRetries(0).build()).step(saved);
            if (dies.getAsBoolean()) {
                // With nothing saved, a run that has ended cannot be told from an earlier request's.
                if (retried
                        && !scene.keyed
                        && saved.checkpoint().isEmpty()
                        && !fake.read("/workspaces/" + scene.workspaceId + "/runs")
                                .get("data")
                                .asList()
                                .isEmpty()) {
                    return;
                }
                fake.advance(Duration.ofSeconds(scene.random.nextBoolean() ? 1 : 300));
            } else {
                saved = saved.resuming(result);
                result.retryAfter().ifPresent(fake::advance);
            }
        } while (dead.get() || result.status().equals(UnitStatus.RUNNING));

        scene.assertApplied(result, 1);
        scene.assertLeftOnly(retried ? new String[] {"errored", "applied"} : new String[] {"applied"});
    }

    @ParameterizedTest
    @MethodSource("races")
    void callersAtOnceEachApplyTheirOwnInputsAndOneKeyAppliesOnce(long seed) {
        Scene scene = new Scene(seed);
        Interleaving processes = new Interleaving(fake, scene.random);
        List<Integer> ids =
                scene.keyed ? List.of(1, 1, 1) : scene.random.nextBoolean() ? List.of(1, 2) : List.of(1, 2, 3);

        List<UnitResult> results = processes.run(ids.stream()
                .<Callable<UnitResult>>map(id -> () -> scene.unit(
                                clientThrough(processes).sleeper(processes).build())
                        .run(scene.request(id)))
                .toList());

        IntStream.range(0, ids.size()).forEach(i -> scene.assertApplied(results.get(i), ids.get(i)));
        scene.assertLeftOnly(ids.stream().distinct().map(id -> "applied").toArray(String[]::new));
        if (scene.secrets) {
            assertThat(variablesOfRuns)
                    .as(scene.name)
                    .containsExactlyInAnyOrderElementsOf(ids.stream()
                            .distinct()
                            .map(RunTestBase::variablesOf)
                            .toList());
        }
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aPassingFaultAtAnyRequestChangesNothing(long seed) {
        Scene scene = new Scene(seed);
        // Writes are few, so half of the seeds lose the first reply to each.
        boolean everyWrite = scene.random.nextBoolean();
        Set<String> seen = new HashSet<>();
        Interceptor faults = chain -> {
            String method = chain.request().method();
            boolean first = !method.equals("GET")
                    && seen.add(
                            method.equals("PUT")
                                    ? method
                                    : method
                                            + chain.request()
                                                    .url()
                                                    .encodedPath()
                                                    .replaceAll("var-\\w+", ""));
            int luck = everyWrite && first ? 0 : scene.random.nextInt(24);
            boolean acted = luck % 2 == 0;
            if (luck > 5) {
                return chain.proceed(chain.request());
            }
            if (acted) {
                chain.proceed(chain.request()).close();
            }
            if (luck < 2) {
                throw new IOException("Connection reset");
            }
            return Wiretap.answering(any -> true, luck == 5 ? 429 : 500 + luck, "")
                    .intercept(chain);
        };
        WorkspaceUnit unit = scene.unit(clientThrough(faults)
                .maxRetries(everyWrite ? 1 : scene.random.nextInt(2))
                .build());

        scene.assertApplied(unit.run(scene.request(1)), 1);
        scene.assertLeftOnly("applied");

        assertThat(unit.destroyAndDelete(DESTROY).succeeded()).as(scene.name).isTrue();
        assertThat(tfe.workspaces().find("acme", scene.name)).as(scene.name).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("contradictions")
    void signalsThatDisagreeAreNeverSuccess(long seed) {
        record Lie(RunScript truth, boolean planOnly, Interceptor told) {}
        List<Lie> lies = List.of(
                new Lie(RunScript.applyError("No quota"), false, runStatus("errored", "applied")),
                new Lie(RunScript.planError("Typo"), false, runStatus("errored", "planned_and_finished")),
                new Lie(
                        RunScript.succeeds().creates("a.b"),
                        true,
                        Wiretap.replacing("\"has-changes\":true", "\"has-changes\":false")),
                new Lie(RunScript.succeeds().creates("a.b"), false, runStatus("planned", "planned_and_finished")),
                new Lie(RunScript.succeeds().pausesAt("planning"), false, confirmable()));
        Scene scene = new Scene(seed);
        Lie lie = lies.get((int) (seed % lies.size()));
        fake.script(scene.name, lie.truth(), lie.truth());
        Interceptor includes = Wiretap.ignoring(scene.random.nextBoolean() ? "include" : "nothing");
        WorkspaceUnit unit = scene.unit(clientThrough(lie.told(), includes).build());

        UnitResult result;
        try {
            result = unit.run(
                    (lie.planOnly() ? UnitRequest.plan() : scene.request(1)).withTimeout(Duration.ofMinutes(2)));
        } catch (RunException failure) {
            assertThat(failure.reason()).as(scene.name).isIn(RunException.Reason.FAILED, RunException.Reason.TIMED_OUT);
            result = UnitResult.failed(failure);
        }

        assertThat(result.succeeded()).as("%s: %s", scene.name, result).isFalse();
        assertThat(confirmations()).as(scene.name).allMatch(request -> request.status() == 202);
    }

    /** Gives a run another status, and leaves its plan's and its apply's alone. */
    private static Interceptor runStatus(String real, String told) {
        Interceptor edit = Wiretap.editing(text -> {
            Value document = Json.parse(text);
            return document.get("data.attributes.status").asString().equals(real)
                    ? document.with("data.attributes.status", told).toJson()
                    : text;
        });
        return chain ->
                Wiretap.is(chain, "GET", "/runs/[^/]*") ? edit.intercept(chain) : chain.proceed(chain.request());
    }

    private static Interceptor confirmable() {
        return Wiretap.replacing("\"is-confirmable\":false", "\"is-confirmable\":true");
    }
}

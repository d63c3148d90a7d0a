package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Resource;
import dev.waybill.schema.RequestSchema;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.RunScript;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a caller of {@code step} relies on. Runs are simulated. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class StepTest {
    private final World world = World.scripted(run -> {
        boolean bad = run.files().paths().stream()
                .anyMatch(path -> run.files().text(path).contains("\"bad\""));
        return bad ? RunScript.planError("Not on offer") : World.echo(run);
    });

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void requestsThatWaitTogetherSharePlansRunsAndPolls() {
        List<RequestStatus> statuses = world.together(many(100, -1));

        for (int i = 0; i < statuses.size(); i++) {
            assertThat(expect(RequestPhase.READY, statuses.get(i))
                            .outputs()
                            .get("host")
                            .text())
                    .isEqualTo("database__configure__shop__r" + i + "__host");
        }
        assertThat(world.checks()).isOne();
        assertThat(world.fake
                                .requests("GET", "/workspaces/*/current-state-version-outputs")
                                .size()
                        + world.fake
                                .requests("GET", "/state-versions/*/outputs")
                                .size())
                .isBetween(1, 10);
    }

    @Test
    void aFailureThatNamesNobodyIsFoundByHalving() {
        List<RequestStatus> statuses = world.together(many(16, 11));

        assertThat(expect(RequestPhase.REFUSED, statuses.get(11)).message()).contains("Not on offer");
        assertThat(statuses)
                .filteredOn(status -> status.phase().equals(RequestPhase.READY))
                .hasSize(15);
        assertThat(world.checks())
                .as("all, the root alone, two for each halving, and the last two again")
                .isEqualTo(12);
    }

    @Test
    void anotherProcessCarriesOnFromAnyStageAndRunsNoPipelineAgain() {
        AtomicInteger pipelineRuns = new AtomicInteger();
        Pipeline pipeline = sdk -> {
            pipelineRuns.incrementAndGet();
            World.database().build().run(sdk);
        };
        Intent intent = Intent.apply(request("a", "small"));
        RequestStatus status = World.step(world.flow(pipeline).build(), intent);
        RequestStatus beforeCommit = World.until(
                world.flow(pipeline).build(),
                intent.resuming(status),
                now -> now.phase().equals(RequestPhase.COMMITTING));
        assertThat(world.rootFiles()).as("not by the step that checked").isEmpty();

        status = World.until(
                world.flow(pipeline).build(),
                intent.resuming(beforeCommit),
                now -> now.phase().equals(RequestPhase.RUNNING));
        expect(RequestPhase.READY, world.flow(pipeline).build().run(intent.resuming(status)));
        expect(RequestPhase.READY, world.flow(pipeline).build().run(intent.resuming(beforeCommit)));

        assertThat(pipelineRuns).hasValue(1);
        assertThat(world.remote.commits()).hasSize(2);
        assertThat(world.checks()).isOne();
    }

    @Test
    void aStalledStepCannotUndoALaterVersion() {
        Flow flow = world.flow().build();
        Intent old = Intent.apply(request("a", "small"));
        RequestStatus stalled = World.until(flow, old, now -> now.phase().equals(RequestPhase.COMMITTING));
        expect(
                RequestPhase.READY,
                world.flow().build().run(Intent.apply(request("a", "large")).resuming(stalled)));
        Optional<String> head = world.remote.head();

        RequestStatus woken =
                World.until(flow, old.resuming(stalled), now -> !now.phase().equals(RequestPhase.COMMITTING));

        expect(RequestPhase.CHECKING, woken);
        assertThat(world.remote.head()).isEqualTo(head);
    }

    @Test
    void aCheckpointOfVersionOneCarriesOnAndAForeignOrNewerOneIsRefused() throws IOException {
        Flow flow = world.flow().build();
        Intent intent = Intent.apply(request("a", "small"));
        String saved = Files.readString(Path.of("../sdk-examples/src/test/formats/flow-checkpoint-1.json"));

        expect(RequestPhase.READY, flow.run(intent.withCheckpoint(saved)));
        assertThat(world.checks()).as("it was past its check").isZero();

        assertThatThrownBy(() -> flow.step(Intent.apply(request("b", "small")).withCheckpoint(saved)))
                .hasMessageContaining("database/shop/a");
        assertThatThrownBy(() -> flow.step(intent.withCheckpoint(
                        Json.parse(saved).with("version", 2).toJson())))
                .hasMessageContaining("newer Waybill");
    }

    @Test
    void anOutageOfTheSecretsLookupIsWaitedOutAtEveryUse() {
        AtomicBoolean down = new AtomicBoolean();
        Flow flow = world.flow(World.database()
                        .secretInput("password", "spec.password")
                        .build())
                .secrets(reference -> {
                    if (down.get()) {
                        throw new IllegalStateException("the vault's own words");
                    }
                    // The fake gives each output its name as its value, so this is one that holds a secret.
                    return Optional.of(Secret.of("database__configure__shop__a__host"));
                })
                .build();
        Intent intent = Intent.apply(request("a", "small"));
        Set<RequestPhase> retried = new HashSet<>();

        RequestStatus status = RequestStatus.builder(RequestPhase.PENDING).build();
        for (RequestPhase phase : List.of(RequestPhase.COMMITTING, RequestPhase.RUNNING, RequestPhase.READY)) {
            down.set(true);
            status = World.until(
                    flow, intent.resuming(status), now -> now.message().startsWith("Trying again"));
            assertThat(status.message())
                    .contains("a-key", "IllegalStateException")
                    .doesNotContain("own words");
            retried.add(status.phase());
            down.set(false);
            status = World.until(
                    flow, intent.resuming(status), now -> now.phase().equals(phase));
        }

        assertThat(retried).containsOnly(RequestPhase.CHECKING, RequestPhase.COMMITTING, RequestPhase.RUNNING);
        assertThat(expect(RequestPhase.READY, status).outputs().get("host").isSensitive())
                .isTrue();
    }

    @Test
    void badInputIsAStatusThatNamesTheCause() {
        Flow flow = world.flow().build();
        Value request = request("a", "small").getValue("");

        assertThat(expect(RequestPhase.REFUSED, flow.apply(Resource.of(request.without("spec.size"))))
                        .message())
                .isEqualTo("spec.size is missing");
        assertThat(expect(RequestPhase.REFUSED, flow.apply(Resource.of(request.with("spec.team", "data"))))
                        .message())
                .contains("workspace=data");
        assertThat(expect(RequestPhase.REFUSED, flow.apply(request("../a", "small")))
                        .message())
                .contains("../a");
        assertThat(expect(
                                RequestPhase.FAILED,
                                world.flow(sdk -> {
                                            throw new IllegalStateException("a bug");
                                        })
                                        .build()
                                        .apply(Resource.of(request)))
                        .message())
                .contains("configure", "a bug");
        assertThat(expect(
                                RequestPhase.FAILED,
                                world.flow()
                                        .runner(Runner.workspaces(world.tfe, "acme", name -> "other"))
                                        .build()
                                        .apply(Resource.of(request)))
                        .message())
                .contains("no workspace other");
        assertThat(world.remote.commits()).hasSize(1);
    }

    @Test
    void aSchemaFillsInDefaultsAndKeepsImmutableFields() {
        Flow flow = world.flow()
                .check(false)
                .schema(RequestSchema.fromManifest(Yaml.standard().parse("""
                kind: CustomResourceDefinition
                spec:
                  group: example.com
                  names: {kind: Database}
                  versions:
                  - name: v1
                    served: true
                    schema:
                      openAPIV3Schema:
                        type: object
                        properties:
                          spec:
                            type: object
                            properties:
                              team: {type: string, default: mobile}
                              size: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
                """, "crd")))
                .build();
        Value small = Yaml.standard()
                .parse(
                        "{apiVersion: example.com/v1, kind: Database, metadata: {name: a}, spec: {size: small}}",
                        "request");
        Resource large = Resource.of(small.with("spec.size", "large"));

        RequestStatus ready = expect(RequestPhase.READY, flow.apply(Resource.of(small)));
        RequestStatus refused =
                expect(RequestPhase.REFUSED, flow.run(Intent.apply(large).resuming(ready)));
        assertThat(refused.message()).contains("spec.size");
        expect(RequestPhase.REFUSED, flow.run(Intent.apply(large).resuming(refused)));

        RequestStatus deleted =
                expect(RequestPhase.DELETED, flow.run(Intent.delete(large).resuming(refused)));
        expect(RequestPhase.READY, flow.run(Intent.apply(large).resuming(deleted)));
    }

    @Test
    void aWakeDuringALookAtTheRunBringsAnotherLook() {
        AtomicReference<Flow> flow = new AtomicReference<>();
        AtomicInteger looks = new AtomicInteger();
        Runner endsJustAfterTheFirstLook = job -> {
            if (looks.incrementAndGet() > 1) {
                return UnitResult.builder(UnitStatus.APPLIED).build();
            }
            flow.get().wake();
            return UnitResult.builder(UnitStatus.RUNNING)
                    .retryAfter(Duration.ofDays(1))
                    .build();
        };
        flow.set(world.flow().check(false).runner(endsJustAfterTheFirstLook).build());
        Intent intent = Intent.apply(request("a", "small"));

        RequestStatus woken = World.until(flow.get(), intent, now -> looks.get() > 0);

        assertThat(woken.retryAfter().orElseThrow()).isLessThan(Duration.ofSeconds(1));
        expect(RequestPhase.READY, flow.get().step(intent.resuming(woken)));
    }

    @Test
    void aRunThatNeverEndsIsGivenUpAtTheTimeout() {
        Runner stuck =
                job -> UnitResult.builder(UnitStatus.RUNNING).message("queued").build();

        RequestStatus status = world.flow()
                .runner(stuck)
                .clock(world.fake.clock())
                .sleeper(world.fake.sleeper())
                .pollInterval(Duration.ofMinutes(1))
                .build()
                .apply(request("a", "small"));

        assertThat(expect(RequestPhase.FAILED, status).message()).contains("Gave up after 1h", "queued");
        assertThat(world.rootFiles()).isEmpty();
    }

    @Test
    void onAWorkspaceThatAppliesByItselfTheStatusSaysWhatTheApprovalCovers() {
        Flow flow = world.flow()
                .check(false)
                .approval(Approval.refusingDestruction())
                .build();
        Intent intent = Intent.apply(request("a", "small"));

        RequestStatus held = expect(RequestPhase.AWAITING_APPROVAL, flow.run(intent));
        RequestStatus ready = flow.run(
                intent.resuming(held).withApprovedPlan(held.plan().orElseThrow().id()));

        assertThat(held.message()).contains("no plan shows", "covers the files alone");
        assertThat(expect(RequestPhase.READY, ready).message()).contains("covers the files alone");
    }

    @Test
    void withNoRunnerARequestIsReadyOnceCommitted() {
        Flow flow = world.flow(sdk -> sdk.writeOutput("a.yaml", "kind: ConfigMap"))
                .runner(Runner.none())
                .build();

        assertThat(expect(RequestPhase.READY, flow.apply(request("a", "small"))).commits())
                .hasSize(1);
        assertThat(world.rootFiles()).containsExactly("mobile/a.yaml");
        expect(RequestPhase.DELETED, flow.delete(request("a", "small")));
        assertThat(world.rootFiles()).isEmpty();
    }

    @Test
    void allStepsAndTheirThreadsAreOneTrace() {
        List<String> spans = new CopyOnWriteArrayList<>();
        ObservationRegistry registry = ObservationRegistry.create();
        registry.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return true;
            }

            @Override
            public void onStart(Observation.Context context) {
                String trace = context instanceof ReceiverContext<?> receiver
                        ? extract(receiver)
                        : context.getParentObservation() != null
                                ? context.getParentObservation()
                                        .getContextView()
                                        .<String>get("trace")
                                : UUID.randomUUID().toString();
                context.put("trace", trace);
                if (context instanceof SenderContext<?> sender) {
                    inject(sender, trace);
                }
                spans.add(trace + " " + context.getName());
            }
        });
        Runner own = job -> CompletableFuture.supplyAsync(
                        () -> UnitResult.builder(UnitStatus.UNCHANGED).build(), job.executor())
                .join();

        expect(
                RequestPhase.READY,
                world.flow().runner(own).observationRegistry(registry).build().apply(request("a", "small")));

        assertThat(spans.stream().map(span -> span.split(" ", -1)[0]).distinct())
                .hasSize(1);
        assertThat(spans.stream().map(span -> span.replaceAll(".*\\.", "")))
                .contains("step", "pipeline", "check", "commit", "run", "background");
    }

    private static <C> String extract(ReceiverContext<C> context) {
        return context.getGetter().get(context.getCarrier(), "traceparent");
    }

    private static <C> void inject(SenderContext<C> context, String trace) {
        context.getSetter().set(context.getCarrier(), "traceparent", trace);
    }

    private static List<Intent> many(int count, int bad) {
        return IntStream.range(0, count)
                .mapToObj(i -> Intent.apply(request("r" + i, i == bad ? "bad" : "small")))
                .toList();
    }
}

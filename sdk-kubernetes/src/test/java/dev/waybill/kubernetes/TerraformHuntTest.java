package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.OPERATOR;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Seeds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Searches for an end that differs from that of one controller which is never disturbed. */
class TerraformHuntTest extends TenantTest {
    private static final String OUTPUT = "output \"size\" { value = var.size }";

    static LongStream seeds() {
        return Seeds.upTo(1);
    }

    /** Odd ones are for tf-controller's kind, and even ones for Terraform-Operator's. */
    static LongStream seedsOfBothKinds() {
        return Seeds.upTo(2);
    }

    /** Each controller dies after a few of its writes, and the next goes on from what is in the cluster. */
    @ParameterizedTest
    @MethodSource("seedsOfBothKinds")
    void crashesBetweenWritesDoubleAndOrphanNothing(long seed) {
        Random random = new Random(seed * 7919);
        ResourceType type = seed % 2 == 1 ? FLUX : OPERATOR;
        create(type);
        crashUntil(
                random,
                () -> cluster.find(type, "app")
                        .flatMap(object -> TestCluster.ready(object, "status"))
                        .equals(Optional.of("True")));

        assertThat(type.equals(FLUX) ? tenant.secret("out") : tenant.data(ResourceType.CONFIG_MAP, "app-output"))
                .isEqualTo(Map.of("size", "large"));

        tenant.delete(ResourceType.CONFIG_MAP, "vars");
        tenant.delete(type, "app");
        crashUntil(random, () -> cluster.find(type, "app").isEmpty());

        assertCreatedAndDestroyedOnce();
    }

    /** As when a leader does not know yet that it has been replaced. */
    @ParameterizedTest
    @MethodSource("seeds")
    void twoControllersAtOnceApplyAndDestroyOnce(long seed) {
        tenant.start(tenant.controllers("one"));
        tenant.start(
                tenant.controllers("two").pollSources(Duration.ofMillis(200 + new Random(seed * 7919).nextInt(800))));
        create(FLUX);
        cluster.awaitReady(FLUX, "app");
        tenant.delete(FLUX, "app");
        cluster.awaitGone(FLUX, "app");

        assertCreatedAndDestroyedOnce();
    }

    /** Upstream's variables are in generated.auto.tfvars.json, so a file of the module that sorts later beats them. */
    @ParameterizedTest
    @MethodSource("seeds")
    void theFirstPlanAfterUpstreamIsEmptyOrHeld(long seed) throws Exception {
        String ownFile = List.of("a.auto.tfvars", "prod.auto.tfvars", "terraform.tfvars", "z.auto.tfvars")
                .get((int) (seed % 4));
        boolean stateIsElsewhere = seed % 5 == 0;
        Map<String, String> module = Map.of("main.tf", tenant.module("app", "var.size"), ownFile, "size = \"own\"");
        applyAsUpstream(module, stateIsElsewhere ? "elsewhere" : "app");
        List<String> before = tenant.journal();
        String commit = tenant.commit(module);
        tenant.apply(tenant.gitRepository("infra")
                + flux("app", "approvePlan: auto, path: ., vars: [{name: size, value: large}]"));
        cluster.kube.patchStatus(
                "terraforms.infra.contrib.fluxcd.io/app",
                Value.emptyMap()
                        .with("lastAppliedRevision", "main@sha1:" + commit)
                        .toJson());
        tenant.start();
        Value object = cluster.await(
                FLUX,
                "app",
                found -> TestCluster.ready(found, "reason")
                        .filter(reason -> !reason.equals("Progressing"))
                        .isPresent());

        assertThat(tenant.journal()).isEqualTo(before);
        if (before.contains("create app large") && !stateIsElsewhere) {
            assertThat(TestCluster.ready(object, "reason")).contains("TerraformPlannedNoChanges");
            return;
        }
        assertThat(TestCluster.ready(object, "message").orElseThrow()).contains("another controller");

        tenant.patch(
                FLUX,
                "app",
                "spec: {approvePlan: " + object.get("status.plan.pending").asString() + "}");
        cluster.awaitReady(FLUX, "app");

        assertThat(tenant.journal()).endsWith("create app large");
    }

    private void create(ResourceType type) {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size") + OUTPUT));
        tenant.apply("---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: vars}, data: {size: large}}\n---\n"
                + (type.equals(FLUX) ? tenant.gitRepository("infra") + flux("app", """
     approvePlan: auto, destroyResourcesOnDeletion: true, retryInterval: 300ms,
     varsFrom: [{kind: ConfigMap, name: vars}], writeOutputsToSecret: {name: out}""") : tenant.operator("app", """
     applyOnCreate: true, applyOnUpdate: true, applyOnDelete: true,
     env: [{name: TF_VAR_size, valueFrom: {configMapKeyRef: {name: vars, key: size}}}]""")));
    }

    private void assertCreatedAndDestroyedOnce() {
        assertThat(tenant.journal()).containsExactly("create app large", "destroy app");
        assertThat(cluster.kube.kubectl("", "get", "secrets,configmaps", "-o", "name"))
                .doesNotContain("teardown", "/out", "/app-");
    }

    private void crashUntil(Random random, BooleanSupplier done) {
        for (int life = 0; !done.getAsBoolean(); life++) {
            // Lives grow longer, since each pass writes a little that the one before it wrote too.
            AtomicInteger writesLeft = new AtomicInteger(1 + random.nextInt(4) + life);
            TerraformControllers controllers =
                    tenant.controllers(random.nextBoolean() ? "one" : "two").build();
            WaybillOperator operator = cluster.start(WaybillOperator.builder(cluster.dyingAfter(writesLeft))
                    .add(controllers)
                    .namespace(cluster.namespace()));
            eventually(() -> assertThat(writesLeft.get() < 0 || done.getAsBoolean())
                    .as(() -> cluster.events("app").toString())
                    .isTrue());
            operator.close();
        }
    }

    private void applyAsUpstream(Map<String, String> module, String suffix) throws IOException, InterruptedException {
        Path runner = Files.createDirectory(directory.resolve("runner"));
        for (Map.Entry<String, String> file : module.entrySet()) {
            Files.writeString(runner.resolve(file.getKey()), file.getValue());
        }
        Files.writeString(runner.resolve("generated.auto.tfvars.json"), "{\"size\": \"large\"}");
        Files.writeString(runner.resolve("backend_override.tf"), """
   terraform {
     backend "kubernetes" {
       secret_suffix = "%s"
       namespace     = "%s"
       config_path   = "%s"
     }
   }
   """.formatted(
                        suffix, cluster.namespace(), directory.resolve("kubeconfig")));
        for (List<String> command : List.of(
                List.of(tenant.program.toString(), "init"),
                List.of(tenant.program.toString(), "apply", "-auto-approve"))) {
            ProcessBuilder builder =
                    new ProcessBuilder(command).directory(runner.toFile()).redirectErrorStream(true);
            builder.environment().put("CHECKPOINT_DISABLE", "1");
            Process process = builder.start();
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(printed).isZero();
        }
    }
}

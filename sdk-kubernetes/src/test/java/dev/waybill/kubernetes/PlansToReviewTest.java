package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.CONFIG_MAP;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.review.HeldPlan;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** What an approver reads, and the gauges that call for one. */
class PlansToReviewTest extends TenantTest {
    private final MeterRegistry meters = new SimpleMeterRegistry();

    @Test
    void aPlanIsStoredMaskedInTheFormThatIsAskedFor() throws IOException {
        tenant.commit(Map.of("app/main.tf", """
                variable "password" {}
                variable "copies" { default = 0 }
                resource "terraform_data" "db" { input = { size = "Größe-7", password = var.password } }
                """ + manyOutputs()));
        tenant.apply("{apiVersion: v1, kind: Secret, metadata: {name: inputs}, stringData: {password: hunter2-one}}");
        tenant.start();
        tenant.apply(tenant.gitRepository("infra")
                + flux(
                        "app",
                        "storeReadablePlan: human, varsFrom: [{kind: Secret, name: inputs}],"
                                + " vars: [{name: copies, value: 199}]"));
        cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges");

        assertThat(plans()).containsExactly("configmap/tfplan-default-app-0", "configmap/tfplan-default-app-1");
        assertThat(held().text())
                .hasSizeGreaterThan(1 << 20)
                .contains("Größe-7", "password = \"[secret]\"")
                .doesNotContain("hunter2");

        tenant.patch(FLUX, "app", "spec: {vars: null}");
        cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges");

        assertThat(plans()).containsExactly("configmap/tfplan-default-app");
        assertThat(tenant.data(CONFIG_MAP, "tfplan-default-app").get("tfplan"))
                .isEqualTo(held().text())
                .contains("Größe-7");

        tenant.patch(FLUX, "app", "spec: {storeReadablePlan: json}");
        cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges");

        assertThat(plans()).containsExactly("secret/tfplan-default-app.json", "secret/tfplan-default-app.txt");
        byte[] packed = Base64.getDecoder()
                .decode(tenant.data(SECRET, "tfplan-default-app.json").get("tfplan"));
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            String json = new String(in.readAllBytes(), UTF_8);
            assertThat(json).isEqualTo(held().json()).doesNotContain("hunter2");
            assertThat(Json.parse(json).get("resource_changes[0].change.after.input.size"))
                    .isEqualTo(Value.of("Größe-7"));
        }

        held().approve(held().id());
        cluster.awaitReady(FLUX, "app");

        assertThat(plans()).containsExactly("secret/tfplan-default-app.json");

        tenant.delete(FLUX, "app");
        cluster.awaitGone(FLUX, "app");

        assertThat(plans()).isEmpty();
    }

    @Test
    void gaugesSayWhichObjectsNeedAPersonAndARestartDoesNotSetThemBack() throws IOException {
        String outside = Files.writeString(directory.resolve("outside"), "one").toString();
        tenant.commit(Map.of("app/main.tf", "output \"seen\" { value = file(\"%s\") }".formatted(outside)));
        // Somebody else's, in the way of the held plan's text.
        tenant.apply("{apiVersion: v1, kind: Secret, metadata: {name: tfplan-default-app.txt}}");
        WaybillOperator first = start(Clock.systemUTC());
        tenant.apply(tenant.gitRepository("infra")
                + flux("app", "")
                + flux("broken", "sourceRef: {kind: GitRepository, name: missing}"));

        awaitGauges("awaiting_approval app", "failed broken");
        assertThat(cluster.find(FLUX, "app").orElseThrow().toJson()).contains("PlanWritingFailed", "does not belong");

        held().approve(held().id());
        awaitGauges("failed broken");
        first.close();

        assertThat(meters.find("waybill.terraform.objects").gauges()).isEmpty();

        Files.writeString(directory.resolve("outside"), "two");
        start(Clock.offset(Clock.systemUTC(), Duration.ofHours(2)));

        awaitGauges("awaiting_approval app", "drifted app", "failed broken");
        assertThat(seconds("failed")).isGreaterThanOrEqualTo(7200);
        assertThat(seconds("drifted")).isLessThan(7200);

        tenant.apply("""
                apiVersion: coordination.k8s.io/v1
                kind: Lease
                metadata:
                  name: lock-tfstate-default-app
                  annotations: {app.terraform.io/lock-info: '{"ID": "a-lock", "Who": "someone"}'}
                spec: {holderIdentity: a-lock}
                """);
        tenant.patch(FLUX, "app", "metadata: {annotations: {reconcile.fluxcd.io/requestedAt: now}}");
        tenant.delete(FLUX, "broken");

        awaitGauges("drifted app", "locked app");
    }

    /** Enough text for two ConfigMaps once {@code copies} is 199. */
    private static String manyOutputs() {
        StringBuilder outputs = new StringBuilder();
        for (int index = 0; index < 20; index++) {
            outputs.append(
                    "output \"o" + index + "\" { value = [for i in range(var.copies) : format(\"%0290d\", i)] }\n");
        }
        return outputs.toString();
    }

    private WaybillOperator start(Clock clock) {
        return cluster.start(cluster.operator(tenant.controllers("work").build())
                .meterRegistry(meters)
                .clock(clock));
    }

    private void awaitGauges(String... statesAndNames) {
        eventually(() -> {
            assertThat(meters.find("waybill.terraform.state").gauges())
                    .map(gauge ->
                            gauge.getId().getTag("state") + " " + gauge.getId().getTag("name"))
                    .containsExactlyInAnyOrder(statesAndNames);
            for (String state : List.of("awaiting_approval", "drifted", "failed", "locked")) {
                Gauge count = meters.get("waybill.terraform.objects")
                        .tags("api", FLUX.apiVersion(), "state", state)
                        .gauge();
                assertThat(statesAndNames)
                        .filteredOn(expected -> expected.startsWith(state))
                        .hasSize((int) count.value());
            }
        });
    }

    private double seconds(String state) {
        return meters.get("waybill.terraform.state").tag("state", state).gauge().value();
    }

    private HeldPlan held() {
        return HeldPlan.find(
                        new Cluster(cluster.admin),
                        FLUX,
                        cluster.find(FLUX, "app").orElseThrow())
                .orElseThrow();
    }

    /** By the label that upstream's {@code tfctl} goes by. */
    private List<String> plans() {
        String selector = "infra.contrib.fluxcd.io/plan-workspace=default";
        return cluster.kube
                .kubectl("", "get", "configmaps,secrets", "-l", selector, "-o", "name")
                .lines()
                .toList();
    }
}

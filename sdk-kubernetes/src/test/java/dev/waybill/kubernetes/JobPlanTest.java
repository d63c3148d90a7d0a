package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a held plan goes through between the Job that makes it and the one that applies it. */
class JobPlanTest extends JobTenantTest {
    private static final String PASSWORD = "correct-horse-battery";

    /** The module has a provider, and its planning leaves 3 MiB that its apply reads and no compression shrinks. */
    @Test
    void aLargeHeldPlanOutlivesItsPodAndTheControllerAndIsWhatIsApplied() {
        tenant.commit(Map.of("app/main.tf", """
                variable "password" { sensitive = true }
                resource "random_pet" "name" {}
                resource "terraform_data" "thing" {
                  input = plantimestamp()
                  provisioner "local-exec" { command = "cmp made-while-planning '%1$s/made' && echo applied >> '%1$s/journal'" }
                }
                output "planned" { value = terraform_data.thing.output }
                output "password" {
                  value     = var.password
                  sensitive = true
                }
                """.formatted(directory)));
        tenant.apply("{apiVersion: v1, kind: Secret, metadata: {name: vars}, stringData: {password: %s}}\n---\n"
                        .formatted(PASSWORD)
                + tenant.gitRepository("infra")
                + flux("app", """
                        varsFrom: [{kind: Secret, name: vars}], writeOutputsToSecret: {name: out},
                        runnerPodTemplate: {spec: {env: [{name: MAKES_WHILE_PLANNING, value: made-while-planning}]}}"""));
        WaybillOperator first = jobs.start();
        cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges");
        String damaged = pendingPlan();
        List<String> chunks =
                jobs.secrets().stream().filter(name -> name.contains("-plan-")).toList();

        assertThat(chunks).hasSize(4);

        tenant.delete(ResourceType.SECRET, chunks.get(2));
        tenant.patch(FLUX, "app", "spec: {approvePlan: " + damaged + "}");

        assertThat(cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges"))
                .contains("the approval is for");
        assertThat(tenant.journal()).isEmpty();
        assertThat(jobs.jobs()).isEmpty();

        String plan = pendingPlan();
        first.close();
        tenant.patch(FLUX, "app", "spec: {approvePlan: " + plan + "}");
        jobs.start();
        Value applied = cluster.awaitReady(FLUX, "app");

        assertThat(applied.get("status.plan.lastApplied").asString()).isEqualTo(plan);
        assertThat(tenant.journal()).containsExactly("applied");
        assertThat(jobs.podsThatBegan("app", "plan")).hasSize(2);
        assertThat(tenant.secret("out")).containsEntry("password", PASSWORD);
        assertThat(jobs.kubelet.specs().toString() + jobs.kubelet.logs() + applied + cluster.events("app"))
                .doesNotContain(PASSWORD);
        assertThat(jobs.secrets()).singleElement().asString().startsWith("waybill-jobs-");

        tenant.delete(FLUX, "app");
        cluster.awaitGone(FLUX, "app");
        jobs.assertNothingIsLeft();
    }

    @Test
    void whatPlanningWroteOutsideTheModuleIsThereForTheFirstApply() {
        tenant.commit(Map.of("app/main.tf", """
                resource "terraform_data" "thing" {
                  input = plantimestamp()
                  provisioner "local-exec" { command = "test -s /var/tmp/function.zip && echo applied >> '%s/journal'" }
                }
                """.formatted(directory)));
        tenant.apply(tenant.gitRepository("infra") + flux("app", """
                retryInterval: 1h, runnerPodTemplate: {spec: {
                  env: [{name: MAKES_WHILE_PLANNING, value: /var/tmp/function.zip}],
                  volumes: [{name: tmp, emptyDir: {}}], volumeMounts: [{name: tmp, mountPath: /var/tmp}]}}"""));
        jobs.start();
        cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges");
        String plan = pendingPlan();

        tenant.patch(FLUX, "app", "spec: {approvePlan: " + plan + "}");

        assertThat(cluster.awaitReady(FLUX, "app")
                        .get("status.plan.lastApplied")
                        .asString())
                .isEqualTo(plan);
        assertThat(tenant.journal()).containsExactly("applied");
    }

    private String pendingPlan() {
        return cluster.find(FLUX, "app")
                .orElseThrow()
                .get("status.plan.pending")
                .asString();
    }
}

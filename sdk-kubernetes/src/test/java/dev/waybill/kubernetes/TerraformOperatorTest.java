package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.OPERATOR;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.CONFIG_MAP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class TerraformOperatorTest extends TenantTest {
    @Test
    void eachSwitchThatIsOffWaitsForAnAnswerAboutThatVeryPlan() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size") + """
                output "size" { value = var.size }
                output "password" {
                  value     = "hunter2"
                  sensitive = true
                }
                """));
        tenant.start();
        tenant.apply(tenant.operator("app", "applyOnCreate: true"));
        cluster.awaitReady(OPERATOR, "app");

        assertThat(tenant.data(CONFIG_MAP, "app-output")).isEqualTo(Map.of("size", "small"));

        resize("medium");
        String first = tenant.data(CONFIG_MAP, "app-action").get("plan");

        assertThat(tenant.data(CONFIG_MAP, "app-action")).containsEntry("action", "plan-only");
        assertThat(tenant.data(CONFIG_MAP, "app-plan").get("tfplan")).contains(first, "terraform_data.thing");

        tenant.patch(CONFIG_MAP, "app-action", "data: {action: abort}");
        cluster.awaitReason(OPERATOR, "app", "PlanRejected");
        resize("large");
        tenant.patch(CONFIG_MAP, "app-action", "data: {action: apply, plan: " + first + "}");
        eventually(() -> assertThat(tenant.data(CONFIG_MAP, "app-action")).containsEntry("action", "plan-only"));

        assertThat(tenant.journal()).containsExactly("create app small");
        assertThat(tenant.data(CONFIG_MAP, "app-output")).isEqualTo(Map.of("size", "small"));

        tenant.patch(CONFIG_MAP, "app-action", "data: {action: apply}");
        cluster.awaitReady(OPERATOR, "app");

        assertThat(tenant.journal()).endsWith("create app large");
        assertThat(cluster.find(CONFIG_MAP, "app-action")).isEmpty();

        tenant.delete(OPERATOR, "app");

        assertThat(cluster.awaitReason(OPERATOR, "app", "TerraformPlannedWithChanges"))
                .contains("1 to destroy", "app-action", "spec.ignoreDelete");
        assertThat(tenant.journal()).endsWith("create app large");

        tenant.patch(CONFIG_MAP, "app-action", "data: {action: apply}");
        cluster.awaitGone(OPERATOR, "app");

        assertThat(tenant.journal()).endsWith("destroy app");
        assertThat(cluster.admin
                        .configMaps()
                        .inNamespace(cluster.namespace())
                        .list()
                        .getItems())
                .noneMatch(configMap -> configMap.getMetadata().getName().startsWith("app-"));
    }

    @Test
    void aRestartRunsNothingAndIgnoreDeleteKeepsTheResources() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size")));
        WaybillOperator first = tenant.start();
        String spec = "applyOnCreate: true, applyOnUpdate: true, applyOnDelete: true, ignoreDelete: true";
        tenant.apply(tenant.operator("app", spec));
        cluster.awaitReady(OPERATOR, "app");
        first.close();
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "\"unasked\"")));
        int events = cluster.events("app").size();

        tenant.start();
        eventually(() -> assertThat(cluster.events("app")).hasSizeGreaterThan(events));
        tenant.delete(OPERATOR, "app");
        cluster.awaitGone(OPERATOR, "app");

        assertThat(tenant.journal()).containsExactly("create app small");
    }

    @Test
    void objectsOfBothKindsMayShareAName() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size")));
        tenant.start();
        tenant.apply(tenant.operator("app", "applyOnCreate: true"));
        cluster.awaitReady(OPERATOR, "app");

        tenant.apply(tenant.gitRepository("infra") + TerraformCluster.flux("app", "approvePlan: auto"));
        cluster.awaitReady(FLUX, "app");

        assertThat(tenant.journal()).containsExactly("create app small", "create app small");
    }

    private void resize(String size) {
        tenant.patch(OPERATOR, "app", "spec: {env: [{name: TF_VAR_size, value: " + size + "}]}");
        cluster.awaitReason(OPERATOR, "app", "TerraformPlannedWithChanges");
    }
}

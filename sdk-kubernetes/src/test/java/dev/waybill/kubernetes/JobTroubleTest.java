package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What an object says, and what is kept, when its pod cannot start or does not finish. */
class JobTroubleTest extends JobTenantTest {
    private static final String AUTO = "approvePlan: auto, retryInterval: 1h, ";

    @Test
    void aPodThatCannotStartSaysWhyHoldsItsTurnAndIsWithdrawnWhenUnwanted() {
        tenant.commit(Map.of("main.tf", tenant.module("app", "var.size")));
        WaybillOperator first = tenant.start(jobs.controllers().maxJobs(3));
        tenant.apply(tenant.gitRepository("infra")
                + flux("node", AUTO + "path: ., runnerPodTemplate: {spec: {nodeSelector: {disk: tape}}}")
                + flux("image", AUTO + "path: ., runnerPodTemplate: {spec: {image: images.invalid/none}}")
                + flux("root", AUTO + "path: ., runnerPodTemplate: {spec: {securityContext: {runAsUser: 0}}}"));

        assertThat(cluster.awaitReason(FLUX, "node", "PodUnschedulable")).contains("0/1 nodes are available");
        assertThat(cluster.awaitReason(FLUX, "image", "ImagePullFailed")).contains("images.invalid/none");
        assertThat(cluster.awaitReason(FLUX, "root", "PodNotCreated")).contains("violates PodSecurity");

        first.close();
        tenant.apply(flux("late", AUTO + "path: ., serviceAccountName: waybill-terraform"));
        WaybillOperator second = tenant.start(jobs.controllers().maxJobs(3));

        assertThat(cluster.awaitReason(FLUX, "late", "JobQueued")).contains("at most 3");
        assertThat(jobs.jobs()).hasSize(3);

        tenant.patch(FLUX, "node", "spec: {suspend: true}");

        assertThat(cluster.awaitReason(FLUX, "late", "TerraformFailed")).contains("is the controller's own");

        tenant.delete(FLUX, "root");
        cluster.awaitGone(FLUX, "root");
        tenant.patch(FLUX, "node", "spec: {suspend: false}");
        second.close();
        cluster.start(cluster.operator(jobs.controllers().build())
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofMinutes(16))));

        cluster.await(
                FLUX,
                "image",
                found -> TestCluster.ready(found, "message")
                        .orElseThrow()
                        .matches(".* was withdrawn after 15 minutes.*cannot get its image.*"));

        cluster.kube.kubectl("", "delete", "terraforms.infra.contrib.fluxcd.io", "--all", "--timeout=90s");
        jobs.assertNothingIsLeft();
        assertThat(tenant.lines("pod-commands")).isEmpty();
    }

    @Test
    void anEvictedApplySavesItsStateAndAKilledOneIsNotRepeatedUnasked() throws IOException {
        createGatedObject();
        WaybillOperator first = jobs.start();
        awaitGate(1);
        first.close();
        jobs.start();
        jobs.kubelet.running().forEach(StandInKubelet.RunningPod::evict);

        assertThat(cluster.await(FLUX, "app", found -> found.has("status.reconciliationFailures"))
                        .toString())
                .containsAnyOf("PodEvicted", "PodStopped")
                .contains("Whatever had been applied is in the state");
        assertThat(jobs.kubelet.specs()).as("pods, despite the restart").hasSize(1);

        askForARun();
        awaitGate(2);
        jobs.kubelet.running().forEach(StandInKubelet.RunningPod::kill);

        assertThat(cluster.awaitReason(FLUX, "app", "PodKilled")).contains("exit code 137", "begun to apply");

        // The killed pod has left its lock, and nobody knows what it made.
        Files.createFile(directory.resolve("open"));
        askForARun();

        assertThat(cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges"))
                .contains("was lost while it applied");
        assertThat(tenant.journal()).containsExactly("create app small", "at the gate", "at the gate");

        String plan = cluster.find(FLUX, "app")
                .orElseThrow()
                .get("status.plan.pending")
                .asString();
        tenant.patch(FLUX, "app", "spec: {approvePlan: " + plan + "}");
        cluster.awaitReady(FLUX, "app");

        assertThat(tenant.journal()).containsOnlyOnce("create app small").hasSize(4);
    }

    @Test
    void aStateThatCannotBeWrittenIsKeptAndStopsFurtherRuns() throws IOException {
        createGatedObject();
        jobs.start();
        awaitGate(1);
        cluster.kube.kubectl(
                "", "patch", "role/waybill-job", "--type=json", "-p", "[{\"op\": \"remove\", \"path\": \"/rules/1\"}]");
        eventually(() -> assertThat(cluster.kube.kubectlForEach(
                        "",
                        "auth",
                        "can-i",
                        "update",
                        "secrets",
                        "--as=system:serviceaccount:" + cluster.namespace() + ":tf-runner"))
                .startsWith("no"));
        Files.createFile(directory.resolve("open"));
        String message = cluster.awaitReason(FLUX, "app", "StateNotSaved");

        String asked = askForARun();
        cluster.await(FLUX, "app", found -> found.get("status").toString().contains(asked));

        assertThat(jobs.kubelet.specs()).hasSize(1);

        tenant.delete(FLUX, "app");
        cluster.awaitGone(FLUX, "app");

        assertThat(jobs.secrets()).hasSize(1);
        String kept = jobs.secrets().get(0);
        assertThat(message).contains(kept.replaceFirst("0$", "N"));
        assertThat(recoveredAsTheDocsSay(kept.replaceFirst("-state-0$", ""))
                        .get("resources")
                        .asList())
                .extracting(resource -> resource.get("name").asString())
                .containsExactlyInAnyOrder("thing", "gate");
    }

    private Value recoveredAsTheDocsSay(String job) throws IOException {
        String recipe = Files.readString(Path.of("../docs/jobs.md"))
                .split("```sh\n", -1)[1]
                .split("```", -1)[0];
        String script =
                "JOB=%s; kubectl() { command kubectl -n %s \"$@\"; }\n%s".formatted(job, cluster.namespace(), recipe);
        Process shell = new ProcessBuilder("bash", "-ec", script)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.onExit().join().exitValue()).as(printed).isZero();
        return Json.parse(Files.readAllBytes(directory.resolve("errored.tfstate")));
    }

    /** Its apply makes one resource, and then waits in a second until the file {@code open} exists. */
    private void createGatedObject() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size") + """
                resource "terraform_data" "gate" {
                  depends_on = [terraform_data.thing]
                  provisioner "local-exec" {
                    command = "echo at the gate >> '%1$s/journal'; until [ -e '%1$s/open' ]; do sleep 0.1; done"
                  }
                }
                """.formatted(directory)));
        tenant.apply(tenant.gitRepository("infra") + flux("app", AUTO));
    }

    private void awaitGate(int times) {
        eventually(() ->
                assertThat(tenant.journal()).filteredOn("at the gate"::equals).hasSize(times));
    }

    private String askForARun() {
        String now = Instant.now().toString();
        tenant.patch(
                FLUX,
                "app",
                Value.emptyMap()
                        .with(Value.pathOf("metadata", "annotations", "reconcile.fluxcd.io/requestedAt"), now)
                        .toJson());
        return now;
    }
}

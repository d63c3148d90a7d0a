package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.kubernetes.internal.parcel.Order;
import dev.waybill.kubernetes.internal.parcel.Packing;
import dev.waybill.kubernetes.internal.parcel.Parcel;
import dev.waybill.kubernetes.internal.parcel.Report;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What goes wrong around a Job. Where its pod finds no node, the test leaves the Secrets that the pod would. */
class JobMishapTest extends JobTenantTest {
    private static final String NO_NODE = "runnerPodTemplate: {spec: {nodeSelector: {disk: tape}}}, ";
    private static final Plan PLAN =
            Plan.builder("plan-0123456789abcdef").hasChanges(true).build();

    private final Set<String> seen = new HashSet<>();

    /** As when it outlasts the grace period, crashes, or is the one process that is killed for memory. */
    @Test
    void anApplyWhoseTerraformAloneIsKilledIsNotRepeatedUnasked() {
        start("approvePlan: auto, retryInterval: 1h", """
                resource "terraform_data" "thing" {
                  provisioner "local-exec" { command = "kill -9 $PPID" }
                }
                """);
        nextJob();

        assertThat(cluster.awaitReason(FLUX, "app", "TerraformKilled")).contains("waits for a person", "137");

        tenant.patch(FLUX, "app", "spec: {" + NO_NODE + "}");

        assertThat(orderOf(nextJob()).approvesEveryPlan()).isFalse();
    }

    @Test
    void onceAHeldPlanHasFailedInAPodOfItsOwnTheNextIsAppliedAfterPlanning() {
        start(NO_NODE + "retryInterval: 100ms, approvePlan: " + PLAN.id(), "# Never read.");
        JobName applying = nextJobAfterAHeldPlan();

        assertThat(orderOf(applying).plansFirst()).isFalse();

        report(applying, UnitResult.failed(new UnitException("/tmp/function.zip: no such file")));
        Order again = orderOf(nextJobAfterAHeldPlan());

        assertThat(again.plansFirst()).isTrue();
        assertThat(again.heldBy()).isPresent();
        assertThat(again.approvedPlan()).contains(PLAN.id());
    }

    @Test
    void aJobIsFollowedThroughRefusalsAndTheLossOfItsSecrets() {
        start(NO_NODE + "approvePlan: auto, retryInterval: 1h", "# Never read.");
        JobName first = nextJob();
        letTheController("watch");

        assertThat(cluster.awaitReason(FLUX, "app", "Error")).contains("cannot be followed", "forbidden");

        // It has begun to apply, and its claim is gone. The controller may not clean up.
        leave(first, first.applying(), Packing.pack(Value.NULL, "location"));
        letTheController("get", "list", "watch", "create");
        awaitMessage("Terraform is running in Job " + first);
        report(first, UnitResult.builder(UnitStatus.APPLIED).plan(PLAN).build());

        assertThat(cluster.awaitReady(FLUX, "app")
                        .get("status.plan.lastApplied")
                        .asString())
                .isEqualTo(PLAN.id());

        letTheController("get", "list", "watch", "create", "delete");
        new Cluster(cluster.admin)
                .deleteWithDependents(JobCluster.JOB, jobs.jobs().get(0));
        tenant.patch(FLUX, "app", "spec: {interval: 2h}");
        JobName second = nextJob();
        leave(second, second.claim(), JobName.CLAIMED_BY_POD.getBytes(UTF_8));
        tenant.delete(ResourceType.SECRET, "waybill-jobs-" + uid());
        tenant.patch(FLUX, "app", "spec: {interval: 3h}");

        cluster.await(
                FLUX, "app", found -> found.get("status.observedGeneration").asInt() == 3);
        awaitMessage("Terraform is running in Job " + second);
        assertThat(jobs.jobs()).hasSize(1);
    }

    @Test
    void whatAJobOrTheProcessHasLeftUnsettledHoldsBackTheOther() throws IOException {
        WaybillOperator withJobs = start(NO_NODE + "approvePlan: auto", tenant.module("app", "var.size"));
        JobName job = nextJob();
        leave(job, job.claim(), JobName.CLAIMED_BY_POD.getBytes(UTF_8));
        withJobs.close();
        tenant.patch(FLUX, "app", "spec: {runnerPodTemplate: null}");
        tenant.writeKubeconfig();
        WaybillOperator inProcess = tenant.start(tenant.controllers("work").pollSources(Duration.ofMillis(300)));

        cluster.await(
                FLUX, "app", found -> found.get("status.observedGeneration").asInt() == 2);
        assertThat(TestCluster.ready(cluster.find(FLUX, "app").orElseThrow(), "message"))
                .contains("Terraform is running in Job " + job + ".");

        leave(job.unsavedState(), new byte[1], Map.of(JobName.JOB_LABEL, job.value()));
        UnitResult killed = UnitResult.failed(new UnitException("killed"));
        leave(
                job,
                job.report(),
                new Report(killed, Outputs.empty(), Optional.empty(), Optional.empty(), false, true).pack());
        assertThat(cluster.awaitReason(FLUX, "app", "StateNotSaved"))
                .contains(job.unsavedState().name());

        tenant.delete(ResourceType.SECRET, job.unsavedState().head());
        assertThat(cluster.awaitReason(FLUX, "app", "JobLost")).contains("delete the Secret waybill-jobs-" + uid());
        assertThat(tenant.journal()).isEmpty();

        tenant.delete(ResourceType.SECRET, "waybill-jobs-" + uid());
        cluster.awaitReady(FLUX, "app");
        assertThat(tenant.journal()).containsExactly("create app small");

        inProcess.close();
        Path unsaved;
        try (Stream<Path> files = Files.walk(directory.resolve("work"))) {
            unsaved = files.filter(file -> file.endsWith("init.json"))
                    .findFirst()
                    .orElseThrow()
                    .resolveSibling("errored.tfstate");
        }
        Files.writeString(unsaved, "{}");
        tenant.patch(FLUX, "app", "spec: {" + NO_NODE + "}");
        tenant.start(tenant.controllers("work").jobImage(JobCluster.IMAGE));

        assertThat(cluster.awaitReason(FLUX, "app", "StateNotSaved")).contains(unsaved.toString());
    }

    private WaybillOperator start(String fields, String module) {
        tenant.commit(Map.of("app/main.tf", module));
        tenant.apply(tenant.gitRepository("infra") + flux("app", fields));
        return tenant.start(jobs.controllers().pollSources(Duration.ofMillis(300)));
    }

    private JobName nextJob() {
        JobName[] next = new JobName[1];
        eventually(() -> {
            Optional<String> name = jobs.jobs().stream()
                    .map(job -> job.get("metadata.name").asString())
                    .filter(seen::add)
                    .findFirst();
            assertThat(name).as("a new Job").isPresent();
            next[0] = new JobName(name.get());
        });
        return next[0];
    }

    private JobName nextJobAfterAHeldPlan() {
        JobName planning = nextJob();
        leave(planning, planning.heldPlan(), new byte[1]);
        report(
                planning,
                UnitResult.builder(UnitStatus.AWAITING_APPROVAL).plan(PLAN).build());
        return nextJob();
    }

    private Order orderOf(JobName job) {
        return Order.unpack(job.order()
                .read(name -> cluster.find(ResourceType.SECRET, name))
                .orElseThrow());
    }

    private void report(JobName job, UnitResult result) {
        Optional<Report.Held> held =
                result.plan().filter(plan -> !result.succeeded()).map(plan -> new Report.Held(plan, 1));
        leave(job, job.report(), new Report(result, Outputs.empty(), held, Optional.empty(), false, false).pack());
    }

    private void leave(JobName job, Parcel parcel, byte[] content) {
        leave(parcel, content, job.labels(uid()));
    }

    private void leave(Parcel parcel, byte[] content, Map<String, String> labels) {
        parcel.secrets(content, labels)
                .forEach(secret -> new Cluster(cluster.admin).create(ResourceType.SECRET, cluster.namespace(), secret));
    }

    private String uid() {
        return cluster.find(FLUX, "app").orElseThrow().get("metadata.uid").asString();
    }

    /** Sets what it may do to Jobs. */
    private void letTheController(String... verbs) {
        ResourceType type = new ResourceType("rbac.authorization.k8s.io/v1", "Role", "roles");
        Value role = cluster.find(type, "waybill-terraform-jobs").orElseThrow();
        assertThat(new Cluster(cluster.admin).replace(type, role.with("rules[0].verbs", List.of(verbs))))
                .isPresent();
    }

    private void awaitMessage(String start) {
        cluster.await(
                FLUX,
                "app",
                found -> TestCluster.ready(found, "message")
                        .filter(message -> message.startsWith(start))
                        .isPresent());
    }
}

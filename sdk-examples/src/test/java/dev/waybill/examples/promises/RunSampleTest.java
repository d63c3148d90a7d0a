package dev.waybill.examples.promises;

import static dev.waybill.examples.promises.Samples.restore;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.examples.promises.Samples.Link;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testing.Kube;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.DeliveredCommit;
import dev.waybill.tfe.PlacementOutputs;
import dev.waybill.tfe.RunFollower;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.WorkspaceUnit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What a run leaves for the next process: a checkpoint, the tag in its message, and a request's status. */
class RunSampleTest {
    private static final String HELD_RUN_MESSAGE = "Queued by Waybill [waybill:1:034f152b9cadbf5f:58c0b2a6cacc02dd]";
    private static final FileSet MODULE = FileSet.builder().add("main.tf", "").build();
    private static final UnitRequest APPLY = UnitRequest.apply(Approval.automatic());
    private static final String KRATIX = "platform.kratix.io";

    @RegisterExtension
    final FakeTfe fake = FakeTfe.builder().clock(Samples.WRITTEN).start();

    private final TfeClient tfe = TfeClient.builder()
            .address(fake.address())
            .token(fake.person().token())
            .clock(fake.clock())
            .sleeper(fake.sleeper())
            .build();
    private final Value ofUnit = Samples.json("run-checkpoint-1/unit.json");
    private final Value ofCommit = Samples.json("run-checkpoint-1/commit.json");

    @AfterEach
    void closeTheClient() {
        tfe.close();
    }

    @Test
    void aUnitsCheckpointLeadsBackToItsHeldRun() {
        UnitResult result = unit(restoreRun(ofUnit, "Untagged", false)).run(APPLY.withCheckpoint(ofUnit.toJson()));

        assertThat(result.status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(result.runId()).contains(ofUnit.get("run").asString());
    }

    @Test
    void aTagLeadsBackToItsRunWithNoCheckpoint() {
        UnitResult result = unit(restoreRun(ofUnit, HELD_RUN_MESSAGE, false)).run(APPLY);

        assertThat(result.status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(result.runId()).contains(ofUnit.get("run").asString());
    }

    @Test
    void aCommitsCheckpointLeadsBackToItsRun() {
        String workspace = restoreRun(ofCommit, "Next", true);
        DeliveredCommit commit = DeliveredCommit.of(ofCommit.get("commit").asString());

        UnitResult result = RunFollower.builder(tfe).build().step(workspace, commit.withCheckpoint(ofCommit.toJson()));

        assertThat(result.outputs().get("arn").text()).isEqualTo("arn:ours");
    }

    @Test
    void aNewerCheckpointIsRefused() {
        UnitRequest request = APPLY.withCheckpoint(ofUnit.with("version", 2).toJson());

        assertThatThrownBy(() -> unit("ws-any").run(request)).hasMessageContainingAll("version", "upgrade Waybill");
        assertThat(fake.requests()).isEmpty();
    }

    @Test
    void aRequestsStatusLeadsBackToItsRunAndANewerOneIsRefused(@TempDir Path pod) throws IOException {
        Value status = Samples.json("placement-status-1.json");
        restoreRun(ofCommit, "Next", true);
        Kube kube = new Kube();
        place(kube);
        Map<String, String> variables = new HashMap<>(kube.mountServiceAccount("outputs", pod.resolve("account")));
        variables.put("KRATIX_PROMISE_NAME", "s3");
        variables.put("KRATIX_OBJECT_NAME", "assets");
        variables.put("KRATIX_OBJECT_NAMESPACE", kube.namespace());
        KratixSdk sdk = KratixSdk.builder()
                .inputDir(pod)
                .metadataDir(pod)
                .serviceAccountDir(pod.resolve("account"))
                .environment(variables)
                .build();
        PlacementOutputs outputs =
                PlacementOutputs.ofPipeline("configure").withClient(client -> client.clock(fake.clock()));

        Files.writeString(pod.resolve("object.yaml"), "status: " + status);
        assertThat(outputs.step(sdk).orElseThrow().values())
                .map(found -> found.get("arn").text())
                .containsExactly("arn:ours");

        Files.writeString(pod.resolve("object.yaml"), "status: " + status.with("terraformRuns.version", 2));
        assertThatThrownBy(() -> outputs.step(sdk)).hasMessageContainingAll("terraformRuns", "newer Waybill");
    }

    private void place(Kube kube) {
        kube.defineKind(KRATIX, "Work", "works", true);
        kube.defineKind(KRATIX, "WorkPlacement", "workplacements", true);
        kube.defineKind(KRATIX, "Destination", "destinations", false);
        kube.apply("""
                apiVersion: v1
                kind: ServiceAccount
                metadata: {name: outputs}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: %1$s}
                rules:
                - {apiGroups: [platform.kratix.io], resources: [works, workplacements, destinations], verbs: [get, list]}
                - {apiGroups: [""], resources: [secrets], resourceNames: [%1$s], verbs: [get]}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
                subjects: [{kind: ServiceAccount, name: outputs, namespace: %1$s}]
                ---
                apiVersion: v1
                kind: Secret
                metadata: {name: %1$s}
                stringData: {organization: acme, workspace: mobile, token: %2$s, address: "%3$s"}
                ---
                apiVersion: platform.kratix.io/v1alpha1
                kind: Destination
                metadata:
                  name: %1$s
                  annotations: {kratix.io/tf-credentials: '{"namespace": "%1$s", "name": "%1$s"}'}
                ---
                apiVersion: platform.kratix.io/v1alpha1
                kind: Work
                metadata:
                  name: assets
                  labels: {kratix.io/promise-name: s3, kratix.io/resource-name: assets, kratix.io/pipeline-name: configure}
                ---
                apiVersion: platform.kratix.io/v1alpha1
                kind: WorkPlacement
                metadata: {name: assets.mobile-5058f, labels: {kratix.io/work: assets}}
                spec: {targetDestinationName: %1$s, generation: 1}
                """.formatted(kube.namespace(), fake.token().reveal(), fake.address()));
        kube.patchStatus(
                "workplacements." + KRATIX + "/assets.mobile-5058f",
                Value.of(Map.of("versionID", ofCommit.get("commit"))).toJson());
    }

    /** Returns the workspace's id. The run has no commit, so that only the sample can lead to it. */
    private String restoreRun(Value checkpoint, String message, boolean autoApply) {
        String workspace =
                restore(fake, "/organizations/acme/workspaces", checkpoint.get("workspace"), Map.of("name", "mobile"));
        fake.uploadConfiguration(workspace, MODULE);
        fake.script("mobile", RunScript.succeeds().output("arn", "arn:ours"));
        restore(
                fake,
                "/runs",
                checkpoint.get("run"),
                Map.of("message", message, "auto-apply", autoApply),
                new Link("workspace", workspace));
        return workspace;
    }

    private WorkspaceUnit unit(String workspace) {
        return WorkspaceUnit.builder(tfe, workspace).source(Source.of(MODULE)).build();
    }
}

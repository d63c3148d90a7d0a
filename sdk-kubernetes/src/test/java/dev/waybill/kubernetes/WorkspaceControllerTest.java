package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.HcpScene.WORKSPACE;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.CONFIG_MAP;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.HcpScene.Crds;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkspaceControllerTest {
    private final HcpScene scene = new HcpScene(Crds.OURS);
    private final TestCluster cluster = scene.cluster;

    @AfterEach
    void stop() {
        scene.close();
    }

    private static final String REQUEST_APPLY = """
            metadata:
              annotations: {workspace.app.terraform.io/run-new: "true", workspace.app.terraform.io/run-type: apply}""";

    @Test
    void variablesFollowTheSecretsAndConfigMapsThatTheyComeFrom() {
        scene.start("Workspace");
        scene.create(WORKSPACE, "app", """
                name: app
                terraformVariables:
                - {name: password, sensitive: true, valueFrom: {secretKeyRef: {name: db, key: password}}}
                - {name: region, valueFrom: {configMapKeyRef: {name: place, key: region}}}""");
        assertThat(cluster.awaitReason(WORKSPACE, "app", "Invalid")).contains("/db", "/place");

        scene.secret("db", "password", "first-hunter2");
        scene.create(CONFIG_MAP, Value.emptyMap().with("metadata.name", "place").with("data.region", "eu"));
        String variables = "/workspaces/" + scene.readyStatus(WORKSPACE, "app", "workspaceID") + "/vars";
        scene.secret("db", "password", "second-hunter2");
        scene.patch(CONFIG_MAP, "place", "data: {region: us}");

        eventually(() -> assertThat(scene.fake.requests("PATCH", variables + "/*"))
                .extracting(
                        request -> request.json().get("data.attributes.value").asString())
                .containsExactlyInAnyOrder("second-hunter2", "us"));
        assertThat(cluster.awaitReady(WORKSPACE, "app").toJson() + cluster.events("app"))
                .doesNotContain("hunter2", scene.fake.token().reveal());
    }

    @Test
    void inRotationAResyncReadsTheOrganizationsList() {
        TfeControllers rotating = HcpScene.controllers(scene.fake.address())
                .kinds("Workspace")
                .rotation(Duration.ofDays(1))
                .build();
        cluster.start(cluster.operator(rotating).resync(Duration.ofSeconds(1)));
        scene.create(WORKSPACE, "app", "name: app");

        eventually(() -> assertThat(scene.fake.requests("GET", "/organizations/acme/workspaces"))
                .isNotEmpty());
    }

    @Test
    void theFirstVersionOfTheStateStillTellsWhichWorkspaceIsOurs() {
        String id = scene.fake.createWorkspace("app");
        String state = """
                {"version":1,"of":"%s/app","state":{"sync":\
                {"version":1,"kind":"Workspace","organization":"acme","id":"%s"}}}""".formatted(cluster.namespace(), id);
        scene.create(
                WORKSPACE,
                scene.manifest(WORKSPACE, "app", "name: app")
                        .with("metadata.annotations", Map.of("waybill.dev/state", state)));

        scene.start("Workspace");

        assertThat(scene.readyStatus(WORKSPACE, "app", "workspaceID")).isEqualTo(id);
    }

    @Test
    void eachRequestStartsOneRunWhoseOutputsAreKeptInPlace() {
        String id = runnable("app", "");
        BigInteger large = new BigInteger("12345678901234567890");
        scene.fake.script(
                "app",
                RunScript.succeeds().output("size", large).output("url", "a").sensitiveOutput("key", "hunter2"),
                RunScript.succeeds().sensitiveOutput("url", "b"));

        scene.patch(WORKSPACE, "app", REQUEST_APPLY);
        cluster.await(WORKSPACE, "app", object -> object.has("status.runStatus.outputRunID"));
        assertThat(scene.data(CONFIG_MAP, "app-outputs")).isEqualTo(Map.of("size", large.toString(), "url", "a"));
        assertThat(scene.data(SECRET, "app-outputs")).isEqualTo(Map.of("key", "hunter2"));

        scene.patch(WORKSPACE, "app", REQUEST_APPLY);
        eventually(() -> assertThat(scene.data(SECRET, "app-outputs")).containsEntry("url", "b"));
        eventually(() -> assertThat(scene.data(CONFIG_MAP, "app-outputs")).containsOnlyKeys("size"));

        scene.delete(CONFIG_MAP, "app-outputs");
        eventually(() -> assertThat(scene.data(CONFIG_MAP, "app-outputs")).containsOnlyKeys("size"));
        assertThat(scene.runs(id)).containsExactly("applied", "applied");
        assertThat(cluster.awaitReady(WORKSPACE, "app")
                        .get("metadata.annotations")
                        .asStringMap())
                .containsEntry("workspace.app.terraform.io/run-new", "false");
    }

    @Test
    void aRequestMadeBeforeTheLastResetWasSeenIsNotLost() {
        WaybillOperator first = scene.start("Workspace");
        String id = created("app", "");
        scene.fake.inject(Fault.delay(Duration.ofMinutes(5))
                .on("GET", "/workspaces/*/run-triggers")
                .skipping(1));
        scene.patch(WORKSPACE, "app", REQUEST_APPLY);
        cluster.await(WORKSPACE, "app", object -> object.toJson().contains("runNewReset"));
        first.close();
        scene.fake.clearFaults();

        scene.patch(WORKSPACE, "app", REQUEST_APPLY);
        scene.start("Workspace");

        eventually(() -> assertThat(scene.runs(id)).containsExactly("applied", "applied"));
    }

    @Test
    void aPlanIsTrackedApartAndTriesTheVersionAskedFor() {
        runnable("app", "");
        scene.patch(WORKSPACE, "app", """
                metadata:
                  annotations:
                    workspace.app.terraform.io/run-new: "true"
                    workspace.app.terraform.io/run-terraform-version: 1.9.0""");

        Value plan = cluster.await(WORKSPACE, "app", object -> object.toJson().contains("\"planned_and_finished\""))
                .get("status.plan");
        assertThat(plan.get("terraformVersion").asString()).isEqualTo("1.9.0");
        assertThat(scene.fake
                        .read("/runs/" + plan.get("id").asString())
                        .get("data.attributes.plan-only")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void outputsNeverOverwriteWhatIsSomeoneElses() {
        scene.secret("app-outputs", "precious", "mine");
        runnable("app", "");
        scene.patch(WORKSPACE, "app", REQUEST_APPLY);

        assertThat(cluster.awaitReason(WORKSPACE, "app", "Error"))
                .contains("app-outputs does not belong to Workspace app");
        assertThat(scene.data(SECRET, "app-outputs")).isEqualTo(Map.of("precious", "mine"));

        scene.delete(SECRET, "app-outputs");
        cluster.awaitReady(WORKSPACE, "app");
    }

    @Test
    void oneWorkerFollowsSeveralRunsAtOnce() {
        cluster.start(cluster.operator(HcpScene.controllers(scene.fake.address())
                .kinds("Workspace")
                .workers(1)
                .build()));
        List<String> ids = new ArrayList<>();
        for (String name : List.of("a", "b", "c")) {
            ids.add(created(name, ""));
            scene.fake.script(name, RunScript.succeeds().pausesAt("applying"));
            scene.patch(WORKSPACE, name, REQUEST_APPLY);
            cluster.awaitReason(WORKSPACE, name, "InProgress");
        }
        eventually(() ->
                assertThat(ids).allSatisfy(id -> assertThat(scene.runs(id)).containsExactly("applying")));
    }

    @Test
    void aPausedObjectIsLeftAloneButCanBeDeleted() {
        runnable("app", "deletionPolicy: soft");
        scene.patch(
                WORKSPACE, "app", "{metadata: {annotations: {app.terraform.io/paused: 'true'}}, spec: {name: new}}");
        cluster.awaitReason(WORKSPACE, "app", "Paused");
        assertThat(scene.names("workspaces")).containsExactly("app");

        scene.deleteAndAwait(WORKSPACE, "app");
        assertThat(scene.names("workspaces")).isEmpty();
    }

    @Test
    void softDeletionWaitsForResourcesWhichDestroyRemovesEvenWhenTheSpecIsInvalid() {
        String id = runnable("app", "deletionPolicy: soft");
        scene.fake.person().queueRun(id);
        scene.patch(WORKSPACE, "app", "spec: {executionMode: agent}");
        assertThat(cluster.awaitReason(WORKSPACE, "app", "Invalid")).contains("agentPool");

        scene.delete(WORKSPACE, "app");
        cluster.awaitReason(WORKSPACE, "app", "Blocked");
        assertThat(scene.names("workspaces")).containsExactly("app");

        scene.patch(WORKSPACE, "app", "spec: {deletionPolicy: destroy}");
        cluster.awaitGone(WORKSPACE, "app");
        assertThat(scene.fake.requests("POST", "/runs"))
                .singleElement()
                .matches(run -> run.json().get("data.attributes.is-destroy").asBoolean());
        assertThat(scene.names("workspaces")).isEmpty();
    }

    @Test
    void retainingNeedsNoTokenAndAnyOtherPolicySaysThatItDoes() {
        runnable("app", "deletionPolicy: force");
        scene.delete(SECRET, "tfe");
        scene.delete(WORKSPACE, "app");
        assertThat(cluster.awaitReason(WORKSPACE, "app", "Invalid")).contains("/tfe", "missing");

        scene.patch(WORKSPACE, "app", "spec: {deletionPolicy: retain}");
        cluster.awaitGone(WORKSPACE, "app");
        assertThat(scene.names("workspaces")).containsExactly("app");
    }

    @Test
    void aCopyOfAnObjectDoesNotOwnTheOriginalsWorkspace() {
        runnable("app", "");
        Value annotations = cluster.awaitReady(WORKSPACE, "app").get("metadata.annotations");

        scene.create(
                WORKSPACE, scene.manifest(WORKSPACE, "copy", "name: copy").with("metadata.annotations", annotations));

        cluster.awaitReady(WORKSPACE, "copy");
        assertThat(scene.names("workspaces")).containsExactlyInAnyOrder("app", "copy");
    }

    private String runnable(String name, String more) {
        scene.start("Workspace");
        return created(name, more);
    }

    private String created(String name, String more) {
        scene.create(WORKSPACE, name, "name: " + name + "\napplyMethod: auto\n" + more);
        String id = scene.readyStatus(WORKSPACE, name, "workspaceID");
        scene.configure(id);
        return id;
    }
}

package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static dev.waybill.testkit.TfeWire.resource;
import static dev.waybill.testkit.TfeWire.to;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FakeTfeRunsTest {
    private static final Duration STEP = Duration.ofSeconds(1);
    private static final String AUTO = "'auto-apply':true";

    @RegisterExtension
    final FakeTfe fake =
            FakeTfe.builder().clock(TfeWire.STANDING).stepTime(STEP).start();

    private final TfeWire wire = new TfeWire(fake);
    private final String workspace = wire.workspace("app", Map.of());

    @Test
    void walksThroughEveryStageAndIsConfirmableOnlyAfterTheLastCheck() {
        fake.script(
                "app",
                RunScript.succeeds()
                        .taskPasses()
                        .costEstimate(new BigDecimal("12.50"))
                        .policyPasses()
                        .passesThrough("novel"));
        String run = wire.run(workspace, "");
        List<String> seen = new ArrayList<>();
        while (!wire.can(run, "confirmable") && seen.size() < 20) {
            seen.add(wire.status(run));
            wire.act(run, "apply").isRefused(409, "transition not allowed");
            fake.advance(STEP);
        }
        assertThat(seen)
                .containsExactly(
                        "pending",
                        "novel",
                        "plan_queued",
                        "planning",
                        "planned",
                        "post_plan_running",
                        "post_plan_completed",
                        "cost_estimating",
                        "cost_estimated",
                        "policy_checking",
                        "policy_checked");

        assertThat(wire.act(run, "apply").status()).isEqualTo(202);
        wire.act(run, "apply").isRefused(409, "transition not allowed");
        assertThat(wire.status(run)).isEqualTo("policy_checked");
        assertThat(settled(run)).isEqualTo("applied");
    }

    @Test
    void scriptsApplyInOrderAndEndAsDocumented() {
        fake.script(
                "app",
                RunScript.planError("No credentials"),
                RunScript.applyError("Quota"),
                RunScript.noChanges(),
                RunScript.succeeds().policyHardFails(),
                RunScript.succeeds().taskFails());
        List<String> runs =
                Stream.generate(() -> wire.run(workspace, AUTO)).limit(6).toList();
        assertThat(runs)
                .extracting(this::settled)
                .containsExactly("errored", "errored", "planned_and_finished", "errored", "errored", "applied");
        assertThat(wire.log(runs.get(0), "plan"))
                .startsWith("\u0002Terraform v")
                .contains("\"summary\":\"No credentials\"")
                .endsWith("\n\u0003");
        assertThat(wire.log(runs.get(0), "apply")).isEmpty();
        assertThat(wire.log(runs.get(1), "apply")).contains("Error: Quota");
    }

    @Test
    void aPersonOverridesASoftFailureAndAPlanOnlyRunEndsOnIt() {
        fake.script(
                "app",
                RunScript.succeeds().taskNeedsOverride().policySoftFails(),
                RunScript.succeeds().policySoftFails());
        String run = wire.run(workspace, AUTO);
        assertThat(settled(run)).isEqualTo("post_plan_awaiting_decision");
        fake.person().override(run);
        assertThat(settled(run)).isEqualTo("policy_override");
        assertThat(settled(wire.run(workspace, "'plan-only':true"))).isEqualTo("policy_soft_failed");
        fake.person().override(run);
        assertThat(settled(run)).isEqualTo("applied");
        assertThatThrownBy(() -> fake.person().override(run)).hasMessageContaining("nothing to override");
    }

    @Test
    void runsWaitForTheLockAndEachOtherButPlanOnlyRunsDoNot() {
        fake.person().lock(workspace);
        String first = wire.run(workspace, "");
        String second = wire.run(workspace, "");
        String speculative = wire.run(workspace, "'plan-only':true");
        assertThat(List.of(first, second, speculative))
                .extracting(this::settled)
                .containsExactly("pending", "pending", "planned_and_finished");
        assertThat(wire.get("/workspaces/" + workspace + "/runs").each("id")).containsExactly(second, first);
        assertThat(wire.get("/workspaces/" + workspace + "/runs?filter[operation]=plan_only")
                        .each("id"))
                .containsExactly(speculative);

        wire.act(second, "force-execute").isRefused(403, "not locked by another run");

        fake.person().unlock(workspace);
        assertThat(List.of(first, second)).extracting(this::settled).containsExactly("planned", "pending");
        wire.post("/workspaces/" + workspace + "/actions/unlock", "").isRefused(409, "is locked by Run");
        wire.act(first, "force-execute").isRefused(403, "pending");
        wire.act(second, "force-execute");
        assertThat(List.of(first, second)).extracting(this::settled).containsExactly("discarded", "planned");
    }

    @Test
    void forceCancelNeedsACancelAndACoolOff() {
        fake.script("app", RunScript.succeeds().pausesAt("planning").ignoresCancel());
        String run = wire.run(workspace, AUTO);
        assertThat(settled(run)).isEqualTo("planning");
        wire.act(wire.run(workspace, ""), "force-execute").isRefused(409, "cannot be discarded");
        wire.act(run, "force-cancel").isRefused(409, "force-cancel");
        wire.act(run, "cancel");
        assertThat(wire.can(run, "force-cancelable")).isFalse();
        assertThat(settled(run)).isEqualTo("planning");
        wire.act(run, "force-cancel");
        assertThat(wire.status(run)).isEqualTo("canceled");
        assertThat(wire.get("/workspaces/" + workspace + "/runs").each("attributes.status"))
                .containsExactly("plan_queued", "canceled");
    }

    @Test
    void aPausedRunHasAnOpenLogUntilResumed() {
        fake.script("app", RunScript.succeeds().pausesAt("plan_queued"));
        String run = wire.run(workspace, AUTO);
        assertThat(settled(run)).isEqualTo("plan_queued");
        assertThat(wire.get("/runs/" + run + "/plan/json-output").status()).isEqualTo(204);
        assertThat(wire.log(run, "plan")).isEmpty();
        fake.resume(run);
        assertThat(settled(run)).isEqualTo("applied");
        String url =
                wire.get("/runs/" + run + "/plan").attribute("log-read-url").asString();
        assertThat(TfeWire.fetch(url + "?offset=1&limit=9").text()).isEqualTo("Terraform");
        fake.advance(Duration.ofHours(26));
        assertThat(TfeWire.fetch(url).status()).isEqualTo(404);
    }

    @Test
    void aSavedPlanHoldsNoLockAndGoesStale() {
        String stale = wire.run(workspace, "'save-plan':true," + AUTO);
        String chosen = wire.run(workspace, "'save-plan':true");
        assertThat(List.of(stale, chosen)).extracting(this::settled).containsOnly("planned_and_saved");
        fake.person().confirm(chosen);
        assertThat(List.of(stale, chosen)).extracting(this::settled).containsExactly("discarded", "applied");
    }

    @Test
    void thePlanAndStateFollowTheScriptUntilADestroyEmptiesThem() {
        fake.script(
                "app",
                RunScript.succeeds()
                        .creates("module.m[0].aws_s3_bucket.b[\"x\"]")
                        .replaces("aws_vpc.v")
                        .output("big", new BigInteger("12345678901234567890"))
                        .sensitiveOutput("password", "hunter2"));
        String run = wire.run(workspace, AUTO);
        settled(run);
        Value plan = TfeWire.fetch(
                        wire.get("/runs/" + run + "/plan/json-output").header("Location"))
                .json();
        assertThat(plan.get("resource_changes[0].address").asString()).isEqualTo("module.m[0].aws_s3_bucket.b[\"x\"]");
        assertThat(plan.get("resource_changes[1].change.actions").asStringList())
                .containsExactly("delete", "create");
        assertThat(TfeWire.fetch(wire.get("/runs/" + run + "/plan/json-output-redacted")
                                .header("Location"))
                        .json()
                        .toJson())
                .doesNotContain("hunter2");
        assertThat(wire.get("/runs/" + run + "/plan")
                        .attribute("resource-additions")
                        .asInt())
                .isEqualTo(2);
        assertThat(wire.outputs(workspace).toString()).isEqualTo("{big=12345678901234567890, password=null}");
        String secret = wire.get("/workspaces/" + workspace + "/current-state-version-outputs")
                .each("id")
                .get(1);
        assertThat(wire.get("/state-version-outputs/" + secret)
                        .attribute("value")
                        .asString())
                .isEqualTo("hunter2");
        wire.post("/workspaces/" + workspace + "/actions/safe-delete", "").isRefused(409, "managing resources");

        assertThat(settled(wire.run(workspace, "'is-destroy':true," + AUTO))).isEqualTo("applied");
        assertThat(settled(wire.run(workspace, "'is-destroy':true," + AUTO))).isEqualTo("planned_and_finished");
        assertThat(wire.outputs(workspace)).isEmpty();
        assertThat(wire.post("/workspaces/" + workspace + "/actions/safe-delete", "")
                        .status())
                .isEqualTo(204);
        wire.get("/runs/" + run).isRefused(404, "not found");
    }

    @Test
    void refusesRunsThatTheApiDoes() {
        wire.post("/runs", resource("", to("workspace", fake.createWorkspace("empty"))))
                .isRefused(422, "Configuration version is missing");
        wire.post("/runs", resource("'is-destroy':true,'refresh-only':true", to("workspace", workspace)))
                .isRefused(422, "is-destroy");
        wire.post("/runs", resource("'terraform-version':'1.5.0'", to("workspace", workspace)))
                .isRefused(422, "plan-only");
        String token = wire.post("/organizations/acme/authentication-token", "")
                .attribute("token")
                .asString();
        new TfeWire(fake, token)
                .post("/runs", resource("", to("workspace", workspace)))
                .isRefused(404, "not found");
    }

    @Test
    void anUploadQueuesARunUnlessToldNotToAndJunkIsErrored() throws Exception {
        String versions = "/workspaces/" + workspace + "/configuration-versions";
        URI download = URI.create(wire.get("/configuration-versions/"
                        + wire.get(versions).each("id").get(0) + "/download")
                .header("Location"));
        byte[] archive = TfeWire.HTTP
                .send(HttpRequest.newBuilder(download).build(), HttpResponse.BodyHandlers.ofByteArray())
                .body();
        TfeWire.upload(
                wire.post(versions, attributes("")).attribute("upload-url").asString(), archive);
        TfeWire.upload(
                wire.post(versions, attributes("'auto-queue-runs':false"))
                        .attribute("upload-url")
                        .asString(),
                archive);
        TfeWire.upload(
                wire.post(versions, attributes("")).attribute("upload-url").asString(), "junk".getBytes(UTF_8));
        assertThat(wire.get(versions).each("attributes.status"))
                .containsExactly("errored", "pending", "pending", "uploaded");
        fake.advance(STEP);
        assertThat(wire.get(versions).each("attributes.status"))
                .containsExactly("errored", "uploaded", "uploaded", "uploaded");
        assertThat(wire.get(versions).text()).doesNotContain("upload-url");
        assertThat(wire.get("/workspaces/" + workspace + "/runs").each("id")).hasSize(1);
    }

    @Test
    void triggersQueueRunsDownstreamAndARingOfThemEnds() {
        String downstream = wire.workspace("downstream", Map.of("auto-apply-run-trigger", true));
        wire.post("/workspaces/" + downstream + "/run-triggers", resource("", to("sourceable", workspace)))
                .id();
        wire.post("/workspaces/" + workspace + "/run-triggers", resource("", to("sourceable", downstream)))
                .id();
        settled(wire.run(workspace, AUTO));
        assertThat(wire.get("/organizations/acme/runs?filter[status_group]=final")
                        .each("attributes.source"))
                .containsExactly("tfe-run-trigger", "tfe-api");
        assertThat(wire.get("/organizations/acme/runs?filter[status_group]=non_final")
                        .each("id"))
                .isEmpty();
    }

    @Test
    void theDefaultScriptSeesFilesAndVariablesByPrecedence() {
        try (FakeTfe echo = FakeTfe.builder()
                .defaultScript(run -> RunScript.succeeds()
                        .output("files", run.files().paths())
                        .output("variables", run.variables()))
                .start()) {
            TfeWire api = new TfeWire(echo);
            String id = echo.createWorkspace("app", Map.of("working-directory", "live/"));
            echo.uploadConfiguration(
                    id,
                    FileSet.builder()
                            .add("live/main.tf", "")
                            .add("other.tf", "")
                            .build());
            BiConsumer<String, String> define = (path, keys) -> keys.chars()
                    .forEach(key -> api.post(
                                    path,
                                    attributes("'key':'" + (char) key + "','value':'" + keys
                                            + "${','category':'terraform'"))
                            .id());
            define.accept(
                    "/varsets/"
                            + api.post("/organizations/acme/varsets", attributes("'name':'s','global':true"))
                                    .id() + "/relationships/vars",
                    "abcd");
            define.accept("/workspaces/" + id + "/vars", "bcd");
            define.accept(
                    "/varsets/"
                            + api.post(
                                            "/organizations/acme/varsets",
                                            attributes("'name':'p','global':true,'priority':true"))
                                    .id()
                            + "/relationships/vars",
                    "d");
            api.run(id, AUTO + ",'variables':[{'key':'c','value':'1'},{'key':'d','value':'1'}]");
            assertThat(api.outputs(id).get("files").asStringList()).containsExactly("main.tf");
            assertThat(api.outputs(id).get("variables").asStringMap())
                    .isEqualTo(Map.of("a", "\"abcd$${\"", "b", "\"bcd$${\"", "c", "1", "d", "\"d$${\""));
        }
    }

    private String settled(String run) {
        fake.advance(Duration.ofMinutes(5));
        return wire.status(run);
    }
}

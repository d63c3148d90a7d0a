package dev.waybill.tfe;

import static dev.waybill.tfe.StubApi.json;
import static dev.waybill.tfe.StubApi.object;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Value;
import dev.waybill.tfe.runs.RunOptions;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ModelsTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    @Test
    void aFieldOfTheWrongTypeFailsOnlyItsOwnAccessorAndIsNotQuoted() {
        Workspace workspace = workspace("{'name':'mobile','locked':'hunter2','brand-new':[1]}");

        assertThatThrownBy(workspace::locked)
                .hasMessageContainingAll("\"locked\"", "Workspace ws-1")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(workspace::createdAt).hasMessageContaining("did not send");
        assertThat(workspace.name()).isEqualTo("mobile");
        assertThat(workspace.attributes().get("brand-new[0]").asInt()).isEqualTo(1);
    }

    @Test
    void readsBothSpellingsOfAKey() {
        assertThat(workspace("{'terraform_version':'1.9.0'}").terraformVersion())
                .contains("1.9.0");
        assertThat(workspace("{'workspace-kpis-run-count':3}").recentRunCount()).contains(3);
    }

    @Test
    void readsATimeInEveryFormThatTheApiWrites() {
        Random random = new Random(11);
        for (int i = 0; i < 200; i++) {
            Instant time = Instant.ofEpochSecond(random.nextInt(Integer.MAX_VALUE), random.nextInt(1000) * 1_000_000L);
            OffsetDateTime local = time.atOffset(ZoneOffset.ofHours(random.nextInt(23) - 11));
            List<String> forms = List.of(
                    time.toString(),
                    local.toString(),
                    time.toString().replace("T", " ").replace("Z", " UTC"),
                    local.format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS xx 'UTC'", Locale.ROOT)));

            assertThat(forms)
                    .map(form -> workspace("{'created-at':'" + form + "'}").createdAt())
                    .containsOnly(time);
        }
        assertThatThrownBy(workspace("{'created-at':'2024-01-01 10:00:00 PST'}")::createdAt)
                .hasMessageContaining("a time");
    }

    @Test
    void anUpdateLeavesSetsOrClears() {
        stub.reply(object("workspaces", "ws-1", "{}"));

        stub.client()
                .workspaces()
                .update(
                        "ws-1",
                        WorkspaceOptions.builder()
                                .autoApply(false)
                                .description("")
                                .triggerPatterns(List.of())
                                .clearVcsRepo()
                                .autoDestroyAt(Instant.EPOCH)
                                .overwriteExecutionMode(false)
                                .projectId("prj-1")
                                .tagBindings(Map.of())
                                .build());

        assertThat(stub.takeBody()).isEqualTo(json("""
                {'data':{'type':'workspaces',
                  'attributes':{'auto-apply':false,'description':'','trigger-patterns':[],'vcs-repo':null,
                    'auto-destroy-at':'1970-01-01T00:00:00Z','setting-overwrites':{'execution-mode':false}},
                  'relationships':{'project':{'data':{'type':'projects','id':'prj-1'}},'tag-bindings':{'data':[]}}}}
                """));
    }

    @Test
    void nullIsRefusedAndNeverTakenForClearing() {
        assertThatThrownBy(() -> WorkspaceOptions.builder().description(null)).hasMessageContaining("clear method");
    }

    @Test
    void builtOptionsDoNotFollowTheirBuilder() {
        WorkspaceOptions.Builder builder = WorkspaceOptions.builder().name("first");
        WorkspaceOptions first = builder.build();

        builder.name("second").projectId("prj-1");

        assertThat(first).isEqualTo(WorkspaceOptions.builder().name("first").build());
    }

    @Test
    void runVariablesAreHclLiteralsInWhichTextStaysText() {
        stub.reply(object("runs", "run-1", "{}"));

        stub.client()
                .runs()
                .create(
                        "ws-1",
                        RunOptions.builder()
                                .variable("text", "say \"${a}\" %{b} \\b\f")
                                .variable("list", json("[1.5,{'a':null}]"))
                                .hclVariable("raw", "1 + 1")
                                .build());

        Value run = stub.takeBody().get("data");
        assertThat(run.get("relationships.workspace.data.id").asString()).isEqualTo("ws-1");
        assertThat(run.get("attributes.variables").asList())
                .map(variable -> variable.get("value").asString())
                .containsExactly("\"say \\\"$${a}\\\" %%{b} \\\\b\\u000c\"", "[1.5, {\"a\" = null}]", "1 + 1");
    }

    @Test
    void pingTellsWhatTheServerIs() {
        stub.reply(
                status(204).addHeader("TFP-AppName", "HCP Terraform").addHeader("TFP-API-Version", "2.6"),
                status(204).addHeader("X-TFE-Version", "v202208-3"));
        ServerInfo cloud = stub.client().ping();
        ServerInfo enterprise = stub.client().ping();

        assertThat(cloud.isCloud()).isTrue();
        assertThat(cloud.apiVersion()).contains("2.6");
        assertThat(enterprise).hasToString("Terraform Enterprise v202208-3");
    }

    private static Workspace workspace(String attributes) {
        return new Workspace(
                ApiObject.of(json("{'data':{'type':'workspaces','id':'ws-1','attributes':" + attributes + "}}")));
    }
}

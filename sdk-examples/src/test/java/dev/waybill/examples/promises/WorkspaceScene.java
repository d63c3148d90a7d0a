package dev.waybill.examples.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RecordedRequest;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.WorkspaceUnit;
import dev.waybill.tfe.notifications.NotificationDestination;
import dev.waybill.tfe.state.StateVersion;
import dev.waybill.tfe.sync.AgentPoolSpec;
import dev.waybill.tfe.sync.AgentTokenSink;
import dev.waybill.tfe.sync.NotificationSpec;
import dev.waybill.tfe.sync.SyncResult;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.SyncStore;
import dev.waybill.tfe.sync.TfeSync;
import dev.waybill.tfe.sync.VariableSpec;
import dev.waybill.tfe.sync.WorkspaceSpec;
import dev.waybill.tfe.tokens.AuthenticationToken;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Runs and syncs, with the secrets that go into a workspace and those that its server gives out. */
final class WorkspaceScene implements Scene {
    private static final Duration TIMEOUT = Duration.ofHours(1);

    @Override
    public void play(Stage stage) throws IOException {
        try (FakeTfe fake = stage.show(FakeTfe.builder()
                        .token(stage.plant("the fake's token"))
                        .stepTime(Duration.ofSeconds(1))
                        .start());
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .clock(fake.clock())
                        .sleeper(fake.sleeper())
                        .build()) {
            run(stage, fake, tfe);
            syncFromBuilder(stage, fake, TfeSync.of(tfe));
            syncFromManifest(stage, TfeSync.of(tfe));
            issueAgentTokens(stage, tfe);
            List<RecordedRequest> signed = fake.requests("*", "/_archivist/**");
            assertThat(signed).isNotEmpty();
            signed.forEach(request -> stage.watch(
                    "a signed URL", request.path().substring(request.path().lastIndexOf('/') + 1)));
        }
    }

    private static void run(Stage stage, FakeTfe fake, TfeClient tfe) {
        String id = fake.createWorkspace("runs");
        Secret input = stage.plant("a sensitive input");
        Secret output = stage.plant("a sensitive output");
        fake.script(
                "runs",
                RunScript.succeeds().sensitiveOutput("key", output.reveal()),
                RunScript.planError("No credentials"));
        WorkspaceUnit unit = stage.show(WorkspaceUnit.builder(tfe, id)
                .source(Source.of(FileSet.builder().add("main.tf", "").build()))
                .inputs(stage.show(Inputs.of(Map.of("password", input))))
                .storeSensitiveInputsForPlans(true)
                .streamLogs(true)
                .build());
        Inputs nested = Inputs.builder()
                .putSensitive(
                        "login", Map.of("key", stage.plant("a nested input").reveal()))
                .build();
        UnitRequest request = stage.show(
                UnitRequest.apply(Approval.automatic()).withInputs(nested).withListener(stage::show));

        for (Object quoted : List.of(Value.of(input.reveal()), input.reveal())) {
            // The first variable is the one by which callers take turns.
            fake.inject(Fault.status(422, "Bad value " + quoted)
                    .on("POST", "/workspaces/*/vars")
                    .skipping(1));
            stage.fails("Bad value", () -> unit.run(UnitRequest.plan()));
        }
        fake.inject(Fault.status(503).on("PUT", "/_archivist/**"));
        fake.inject(Fault.dropRequest().on("GET", "/_archivist/**"));
        UnitResult result = unit.step(request);
        while (result.retryAfter().isPresent()) {
            stage.show(List.of(result, result.checkpoint(), result.plan()));
            fake.advance(result.retryAfter().orElseThrow());
            result = unit.step(request.resuming(result));
        }
        Output key = stage.show(stage.show(result).outputs()).get("key");
        assertThat(key.secret()).isEqualTo(output);
        stage.show(List.of(key, result.outputs().nonSensitive()));
        stage.fails("sensitive", key::text);
        stage.fails("", () -> key.reveal().asInt());
        stage.fails("No credentials", () -> unit.run(request));

        StateVersion state = stage.show(tfe.stateVersions().readCurrent(id));
        stage.show(List.of(
                state.hostedStateDownloadUrl(), tfe.stateVersionOutputs().readCurrentWithSecrets(id)));
        fake.inject(Fault.status(403).on("GET", "/_archivist/**"));
        stage.fails(
                "403", () -> tfe.stateVersions().download(state, stage.stored().resolve("state.json")));
    }

    private static void syncFromBuilder(Stage stage, FakeTfe fake, TfeSync sync) {
        SyncStore store = SyncStore.file(stage.stored().resolve("built.json"));
        for (String round : List.of("first", "changed")) {
            Secret password = stage.plant("a " + round + " synced variable");
            VariableSpec variable = stage.show(VariableSpec.sensitive("password", password));
            URI hook = URI.create(
                    "http://127.0.0.1/" + stage.plant("a " + round + " hook").reveal());
            NotificationSpec notification =
                    stage.show(NotificationSpec.webhook("hook", NotificationDestination.GENERIC, hook)
                            .withToken(stage.plant("a " + round + " hook's token")));
            WorkspaceSpec spec = stage.show(WorkspaceSpec.builder("acme", "built")
                    .terraformVariables(List.of(variable))
                    .notifications(List.of(notification))
                    .build());
            String method = round.equals("first") ? "POST" : "PATCH";
            fake.inject(Fault.status(422, "Bad value " + password.reveal()).on(method, "/workspaces/*/vars**"));
            fake.inject(Fault.status(422, "Bad hook " + hook).on(method, "**/notification-configurations**"));
            stage.fails("Bad", () -> stage.show(sync.plan(spec, store)).apply());
            stage.fails("Bad", () -> stage.show(sync.plan(spec, store)).apply());
            showAll(stage, sync.sync(spec, store, TIMEOUT));
            stage.fails(
                    "repeats",
                    () -> WorkspaceSpec.builder("acme", "twice")
                            .terraformVariables(List.of(variable, variable))
                            .build());
        }
    }

    private static void syncFromManifest(Stage stage, TfeSync sync) {
        String manifest = """
                apiVersion: app.terraform.io/v1alpha2
                kind: Workspace
                metadata: {name: declared}
                spec:
                  organization: acme
                  name: declared
                  token: {secretKeyRef: {name: operator, key: token}}
                  terraformVariables:
                    - {name: inline, sensitive: true, value: %s}
                    - {name: unmarked, valueFrom: {secretKeyRef: {name: database, key: password}}}
                  notifications:
                    - {name: hook, type: generic, url: "http://127.0.0.1/%s", token: %s}
                """.formatted(
                        stage.plant("a manifest's sensitive variable").reveal(),
                        stage.plant("a manifest's hook").reveal(),
                        stage.plant("a manifest's hook token").reveal());
        ManifestLookup lookup = new ManifestLookup() {
            @Override
            public Source source(SourceReference reference) {
                return Source.of(FileSet.empty());
            }

            @Override
            public Optional<Map<String, Secret>> secret(String namespace, String name) {
                return Optional.of(Map.of("password", stage.plant("a Kubernetes Secret's value")));
            }
        };
        Function<String, WorkspaceSpec> read =
                text -> WorkspaceSpec.fromManifest(Yaml.standard().parse(text, "workspace.yaml"), lookup);
        SyncStore store = SyncStore.file(stage.stored().resolve("declared.json"));
        for (int round = 0; round < 2; round++) {
            showAll(
                    stage,
                    stage.show(sync.plan(stage.show(read.apply(manifest)), store))
                            .apply());
        }
        stage.fails("url", () -> stage.show(read.apply(manifest.replace("http://", "ht tp://"))));
        stage.fails("url", () -> stage.show(read.apply(manifest.replace("http://", "ftp://"))));
        stage.fails("other", () -> stage.show(read.apply(manifest.replace("key: password", "key: other"))));
        stage.fails("malformed", () -> stage.show(read.apply(manifest.replace("value: ", "value: ]"))));
    }

    private static void issueAgentTokens(Stage stage, TfeClient tfe) throws IOException {
        Path tokens = stage.vault();
        AgentPoolSpec pool = AgentPoolSpec.builder("acme", "pool")
                .tokens(AgentTokenSink.directory(tokens), "rack")
                .build();
        SyncResult result =
                TfeSync.of(tfe).sync(pool, SyncStore.file(stage.stored().resolve("pool.json")), TIMEOUT);
        showAll(stage, result);
        stage.watch(
                "a synced agent token", Files.readString(tokens.resolve("rack")).strip());
        AuthenticationToken token =
                stage.show(tfe.agentTokens().create(result.state().id().orElseThrow(), "by hand"));
        stage.watch("an agent token", token.token().orElseThrow().reveal());
    }

    private static void showAll(Stage stage, SyncResult result) {
        assertThat(result.status()).isEqualTo(SyncStatus.DONE);
        stage.show(List.of(result, result.changes(), result.details(), result.state()));
    }
}

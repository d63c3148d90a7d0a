package dev.waybill.tfe.sync;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.RecordedRequest;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.TfeClient;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A fake server in virtual time, a client that never retries, and the workspace {@code app} to sync. */
final class WorkspaceScene implements AfterEachCallback, AutoCloseable {
    static final Duration PATIENCE = Duration.ofHours(1);

    private final AtomicReference<Map<String, String>> variablesOfLastRun = new AtomicReference<>(Map.of());

    final FakeTfe fake = FakeTfe.builder()
            .clock(Clock.fixed(Instant.parse("2031-04-05T06:00:00Z"), ZoneOffset.UTC))
            .stepTime(Duration.ofSeconds(1))
            .stateProcessingTime(Duration.ofSeconds(20))
            .defaultScript(run -> {
                variablesOfLastRun.set(run.variables());
                return RunScript.succeeds();
            })
            .start();
    final TfeClient tfe = TfeClient.builder()
            .address(fake.address())
            .token(fake.token())
            .clock(fake.clock())
            .sleeper(fake.sleeper())
            .maxRetries(0)
            .circuitBreaker(1000, Duration.ofSeconds(1))
            .build();
    final TfeSync sync = TfeSync.of(tfe);
    final SyncStore store = SyncStore.inMemory();

    static WorkspaceSpec.Builder app() {
        return WorkspaceSpec.builder("acme", "app");
    }

    /** The manifest of {@code app}, with more YAML for its spec. */
    static Value manifest(String spec) {
        return Yaml.standard().parse("""
                apiVersion: app.terraform.io/v1alpha2
                kind: Workspace
                metadata: {name: this, namespace: team}
                spec:
                  organization: acme
                  token: {secretKeyRef: {name: tfc, key: token}}
                  name: app
                """ + spec.indent(2), "app.yaml");
    }

    SyncResult step(WorkspaceSpec spec) {
        return sync.plan(spec, store).apply();
    }

    SyncResult sync(WorkspaceSpec.Builder spec) {
        return sync.sync(spec.build(), store, PATIENCE);
    }

    SyncResult sync(Value manifest) {
        return sync.sync(WorkspaceSpec.fromManifest(manifest), store, PATIENCE);
    }

    SyncResult delete(WorkspaceSpec.Builder spec) {
        return sync.delete(spec.build(), store, PATIENCE);
    }

    String id() {
        return store.load().id().orElseThrow();
    }

    /** Syncs {@code app} and gives it a configuration. */
    void createConfigured(WorkspaceSpec.Builder spec) {
        sync(spec);
        fake.uploadConfiguration(id(), FileSet.builder().add("main.tf", "").build());
    }

    /** Has a person start a run, and lets it get as far as it can. */
    String personRuns() {
        String run = fake.person().queueRun(id());
        fake.advance(Duration.ofMinutes(2));
        return run;
    }

    /** The Terraform variables that the latest run was given, sensitive ones included, as HCL. */
    Map<String, String> variablesOfLastRun() {
        return variablesOfLastRun.get();
    }

    Value workspace() {
        return fake.read("/workspaces/" + id()).get("data");
    }

    /** The objects of a list, with {@code {}} standing for the workspace's id. */
    List<Value> list(String path) {
        return fake.read(path.replace("{}", id())).get("data").asList();
    }

    List<String> attributes(String path, String attribute) {
        return list(path).stream()
                .map(item -> item.get("attributes." + attribute).asString())
                .toList();
    }

    List<Value> runs() {
        return list("/workspaces/{}/runs?filter[operation]=plan_only,plan_and_apply,refresh_only,destroy");
    }

    /** Has a person create something in the organization, and returns its id. */
    String create(String collection, String name) {
        Map<String, Object> attributes = switch (collection) {
            case "tasks" -> Map.of("name", name, "url", "http://127.0.0.1/unused", "category", "task");
            case "ssh-keys" -> Map.of("name", name, "value", "unused");
            default -> Map.of("name", name);
        };
        return personSends(
                        "POST",
                        "/organizations/acme/" + collection,
                        Map.of("type", collection, "attributes", attributes))
                .get("data.id")
                .asString();
    }

    Value personSends(String method, String path, Object data) {
        String target = path.contains("{}") ? path.replace("{}", id()) : path;
        return fake.person().request(method, target, Value.of(Map.of("data", data)));
    }

    void personSets(Map<String, ?> attributes) {
        personSends("PATCH", "/workspaces/{}", Map.of("type", "workspaces", "attributes", attributes));
    }

    void personAddsVariable(String key, String category) {
        personSends(
                "POST",
                "/workspaces/{}/vars",
                Map.of("type", "vars", "attributes", Map.of("key", key, "value", "theirs", "category", category)));
    }

    List<RecordedRequest> requestsDuring(Runnable action) {
        fake.clearRequests();
        action.run();
        return fake.requests();
    }

    List<RecordedRequest> writesDuring(Runnable action) {
        return requestsDuring(action).stream()
                .filter(request -> !request.method().equals("GET"))
                .toList();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }

    @Override
    public void close() {
        tfe.close();
        fake.close();
    }
}

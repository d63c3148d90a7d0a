package dev.waybill.tfe.sync;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.Yaml;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.agents.AgentPoolOptions;
import dev.waybill.tfe.teams.TeamOptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;

/** A fake server in virtual time, a client that never retries, and one object's state. */
final class KindFixture implements AutoCloseable {
    static final String ORG = "acme";
    private static final Duration PATIENCE = Duration.ofHours(1);

    final FakeTfe fake;
    final TfeClient tfe;
    final SyncStore store = SyncStore.inMemory();
    final MapSink sink = new MapSink();

    KindFixture() {
        this(FakeTfe.builder());
    }

    KindFixture(FakeTfe.Builder server) {
        fake = server.clock(Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC))
                .start();
        tfe = TfeClient.builder()
                .address(fake.address())
                .token(fake.token())
                .clock(fake.clock())
                .sleeper(fake.sleeper())
                .maxRetries(0)
                .build();
    }

    /** A client with another token, whose requests go through the interceptor. The caller closes it. */
    TfeClient client(Secret token, Interceptor between) {
        return TfeClient.builder()
                .address(fake.address())
                .token(token)
                .clock(fake.clock())
                .sleeper(fake.sleeper())
                .httpClient(new OkHttpClient.Builder().addInterceptor(between).build())
                .circuitBreaker(1000, Duration.ofSeconds(1))
                .build();
    }

    TfeClient client(Secret token) {
        return client(token, chain -> chain.proceed(chain.request()));
    }

    /** A manifest of the kind, with the given YAML as the rest of its spec. */
    static Value manifest(String kind, String spec) {
        return manifest(kind, Yaml.standard().parse(spec, "test.yaml"));
    }

    static Value manifest(String kind, Value spec) {
        Value common = spec.with("organization", ORG).with("token.secretKeyRef", Map.of("name", "tfe", "key", "token"));
        return Value.of(Map.of(
                "apiVersion",
                "app.terraform.io/v1alpha2",
                "kind",
                kind,
                "metadata",
                Map.of("name", "this"),
                "spec",
                common));
    }

    /** Each call stands for a new process, which has only the store to go by. */
    SyncResult sync(SyncSpec spec) {
        return TfeSync.of(tfe).sync(spec, store, PATIENCE);
    }

    SyncResult delete(SyncSpec spec) {
        return TfeSync.of(tfe).delete(spec, store, PATIENCE);
    }

    void stepThatMayFail(SyncSpec spec, SyncStore failing) {
        try {
            TfeSync.of(tfe).plan(spec, failing).apply();
        } catch (WaybillException | CrashingStore.Crash injected) {
            // What counts is how the next sync carries on.
        }
    }

    /** The requests other than reads that the action makes, as method and path. */
    List<String> writesOf(Runnable action) {
        fake.clearRequests();
        action.run();
        return fake.requests().stream()
                .filter(request -> !request.method().equals("GET"))
                .map(request -> request.method() + " " + request.path())
                .toList();
    }

    String pool(String name) {
        return tfe.agentPools()
                .create(ORG, AgentPoolOptions.builder().name(name).build())
                .id();
    }

    String team(String name) {
        return tfe.teams().create(ORG, TeamOptions.builder().name(name).build()).id();
    }

    /** A workspace that runs on the pool, and is ready to. */
    String workspaceOn(String poolId, String name) {
        String id = fake.createWorkspace(name, Map.of("execution-mode", "agent", "agent-pool-id", poolId));
        fake.uploadConfiguration(id, FileSet.builder().add("main.tf", "").build());
        return id;
    }

    List<String> tokenIds(String poolId) {
        return tfe.agentTokens().list(poolId).stream().map(ApiObject::id).toList();
    }

    @Override
    public void close() {
        tfe.close();
        fake.close();
    }

    /** Keeps tokens where a test can look at them and lose them. */
    static class MapSink implements AgentTokenSink {
        final Map<String, IssuedToken> tokens = new TreeMap<>();

        List<String> ids() {
            return tokens.values().stream().map(IssuedToken::id).toList();
        }

        @Override
        public boolean contains(String name) {
            return tokens.containsKey(name);
        }

        @Override
        public void put(IssuedToken token) {
            tokens.put(token.name(), token);
        }

        @Override
        public void remove(String name) {
            tokens.remove(name);
        }
    }
}

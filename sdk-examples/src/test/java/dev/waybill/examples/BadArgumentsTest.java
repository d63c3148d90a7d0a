package dev.waybill.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.cli.Waybill;
import dev.waybill.core.Choice;
import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.flow.RequestPhase;
import dev.waybill.gitstate.BucketStateStore;
import dev.waybill.gitstate.Forge;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitSource;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.kubernetes.TerraformControllers;
import dev.waybill.kubernetes.TfeControllers;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.pipeline.Resource;
import dev.waybill.promise.PromiseStep;
import dev.waybill.scheduling.Work;
import dev.waybill.terraform.Block;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.tfe.RunFollower;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.sync.AgentTokenSink;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.SyncStore;
import dev.waybill.tfe.sync.TfeSync;
import dev.waybill.tfe.sync.WorkspaceSpec;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives awkward arguments to every factory, builder setter and copying method that takes plain values, and builds what
 * it can. Each may accept or refuse, but only with a {@link WaybillException}. None of these contacts a server.
 */
class BadArgumentsTest {
    private static final String NOWHERE = "http://127.0.0.1:1";

    @TempDir
    Path directory;

    /** The first sample of a type is ordinary, and fills the other places while one argument varies. */
    private final Map<Class<?>, List<?>> samples = new HashMap<>();

    private final Map<Class<?>, Callable<?>> receivers = new HashMap<>();
    private final Map<String, String> escapes = new TreeMap<>();
    private int calls;

    @Test
    void nothingButAWaybillExceptionEscapes() throws Exception {
        addSamples();
        try (TfeClient tfe = client().build();
                CliEngine engine = engine().build()) {
            samples.put(TfeClient.class, List.of(tfe));
            receiveWith(this::client);
            receiveWith(this::engine);
            receiveWith(() -> engine.unit("a", Source.of(FileSet.empty())));
            receiveWith(() -> KratixSdk.builder().environment(Map.of()));
            receiveWith(() -> GitStateStore.builder(NOWHERE + "/a.git"));
            receiveWith(() -> GitSource.builder(NOWHERE + "/a.git"));
            receiveWith(() -> Work.builder().promise("a").pipeline("a").resource("a", "a"));
            receiveWith(() -> BucketStateStore.builder("abc")
                    .endpoint(URI.create(NOWHERE))
                    .region("us-east-1")
                    .credentials("a", Secret.of("a")));
            receiveWith(() -> PromiseStep.of("a", Waybill.class));
            receiveWith(() -> Plan.builder("a").build().render());
            receiveWith(() -> TfeControllers.builder(URI.create(NOWHERE)));
            receiveWith(() -> TerraformControllers.builder(directory.resolve("work")));
            receiveWith(() -> Value.of(Map.of("a", List.of(1))));

            for (Method factory : factories()) {
                tryAll(factory, () -> null);
                Object[] ordinary = argumentsFor(factory).get(0);
                call(factory, null, ordinary)
                        .ifPresent(
                                made -> receivers.putIfAbsent(made.getClass(), () -> factory.invoke(null, ordinary)));
            }
            for (Map.Entry<Class<?>, Callable<?>> receiver : receivers.entrySet()) {
                for (Method method : callable(receiver.getKey()).toList()) {
                    if (method.getReturnType().isAssignableFrom(receiver.getKey())) {
                        tryAll(method, receiver.getValue());
                    }
                }
            }
        }

        assertThat(String.join("\n", escapes.values())).isEmpty();
        assertThat(calls).isGreaterThan(1_000);
    }

    @Test
    void aWaitThatCouldNeverEndIsRefusedBeforeItStarts() {
        Duration forever = ChronoUnit.FOREVER.getDuration();
        try (TfeClient tfe = client().build()) {
            List<ThrowingCallable> waits = List.of(
                    () -> UnitRequest.plan().withTimeout(forever),
                    () -> engine().gracePeriod(forever),
                    () -> client().maxRateLimitWait(forever),
                    () -> RunFollower.builder(tfe).timeout(forever),
                    () -> TfeSync.of(tfe)
                            .sync(
                                    WorkspaceSpec.builder("a", "a").build(),
                                    SyncStore.file(directory.resolve("state.json")),
                                    forever));

            waits.forEach(wait -> assertThatThrownBy(wait)
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("at most a hundred years"));
        }
    }

    private TfeClient.Builder client() {
        return TfeClient.builder()
                .environment(Map.of())
                .address(URI.create(NOWHERE))
                .token(Secret.of("token"));
    }

    private CliEngine.Builder engine() {
        return CliEngine.builder(directory.resolve("engine"));
    }

    private void receiveWith(Callable<?> maker) throws Exception {
        receivers.put(maker.call().getClass(), maker);
    }

    private void addSamples() throws IOException {
        List<String> texts = List.of(
                "a",
                "",
                " ",
                "\0",
                "\n",
                "..",
                "/",
                "%",
                "{",
                "[",
                "\\",
                "\"",
                "*",
                "://",
                "a[99999999999]",
                "\ud800",
                "é".repeat(5_000),
                "http://127.0.0.1:99999/%zz");
        Path binary = Files.write(directory.resolve("binary.yaml"), new byte[] {0, -1, -2, '{'});
        samples.put(String.class, texts);
        samples.put(
                String[].class,
                Stream.concat(texts.stream().map(text -> new String[] {text}), Stream.<String[]>of(new String[0]))
                        .toList());
        samples.put(Secret.class, texts.stream().map(Secret::of).toList());
        samples.put(byte[].class, List.of(new byte[] {'1'}, new byte[0], new byte[] {0, -1, -2}));
        samples.put(boolean.class, List.of(true, false));
        samples.put(int.class, List.of(1, 0, -1, Integer.MAX_VALUE, Integer.MIN_VALUE));
        samples.put(long.class, List.of(1L, 0L, -1L, Long.MAX_VALUE, Long.MIN_VALUE));
        samples.put(
                Duration.class,
                List.of(
                        Duration.ofMinutes(1),
                        Duration.ZERO,
                        Duration.ofNanos(1),
                        Duration.ofDays(-1),
                        Duration.ofDays(30),
                        ChronoUnit.FOREVER.getDuration(),
                        Duration.ofSeconds(Long.MIN_VALUE)));
        samples.put(Instant.class, List.of(Instant.EPOCH, Instant.MIN, Instant.MAX));
        samples.put(
                URI.class,
                Stream.of(NOWHERE, "", "a:b", "http:///a", "http://127.0.0.1:99999")
                        .map(URI::create)
                        .toList());
        samples.put(
                Path.class,
                List.of(
                        Files.createDirectory(directory.resolve("empty")),
                        binary,
                        binary.resolve("below"),
                        directory.resolve("absent")));
        samples.put(
                Value.class,
                List.of(
                        Value.emptyMap(),
                        Value.NULL,
                        Value.of("a"),
                        Value.of(List.of(1)),
                        Value.of(Map.of("kind", 1, "metadata", 1, "spec", 1, "data", 1))));
        samples.put(Object.class, List.of("a", "\0", Double.NaN, new Object(), Map.of(1, 1), Secret.of("a")));
        samples.put(Ref.class, List.of(Ref.byName("a")));
        samples.put(Forge.class, List.of(Forge.GITEA));
        samples.put(RequestPhase.class, List.of(RequestPhase.READY));
        samples.put(Resource.class, List.of(Resource.of(Value.emptyMap())));
        samples.put(Block.class, List.of(Block.empty()));
        samples.put(GitAccess.class, List.of(GitAccess.anonymous()));
        samples.put(UnitRequest.class, List.of(UnitRequest.plan()));
        samples.put(Source.class, List.of(Source.of(FileSet.empty())));
        samples.put(AgentTokenSink.class, List.of(AgentTokenSink.directory(directory.resolve("tokens"))));
    }

    /** Those with no argument are left out unless they start a builder, since they may use the real environment. */
    private List<Method> factories() {
        Set<String> exported = Libraries.exportedPackages();
        return Libraries.classes().stream()
                .filter(type -> Libraries.isPublic(type) && exported.contains(type.getPackageName()))
                .filter(type -> !type.getPackageName().equals("dev.waybill.kubernetes"))
                .filter(type -> !Choice.class.isAssignableFrom(type))
                .flatMap(type -> Arrays.stream(type.getMethods()))
                .filter(method -> Modifier.isStatic(method.getModifiers()) && hasSamples(method))
                .filter(method -> !method.getName().equals("main"))
                .filter(method ->
                        method.getParameterCount() > 0 || method.getName().matches("builder|plan|empty"))
                .sorted(Comparator.comparing(Method::toString))
                .toList();
    }

    private Stream<Method> callable(Class<?> type) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getDeclaringClass().getName().startsWith("dev.waybill."))
                .filter(method -> Libraries.isPublic(method.getDeclaringClass()) && hasSamples(method))
                .filter(method -> !Modifier.isStatic(method.getModifiers()) && method.getParameterCount() > 0);
    }

    private boolean hasSamples(Method method) {
        return Arrays.stream(method.getGenericParameterTypes())
                .allMatch(type -> type instanceof Class<?> plain && samples.containsKey(plain));
    }

    private List<Object[]> argumentsFor(Method method) {
        Class<?>[] types = method.getParameterTypes();
        Object[] ordinary =
                Arrays.stream(types).map(type -> samples.get(type).get(0)).toArray();
        List<Object[]> all = new ArrayList<>();
        all.add(ordinary);
        for (int place = 0; place < types.length; place++) {
            for (Object sample : samples.get(types[place])) {
                Object[] varied = ordinary.clone();
                varied[place] = sample;
                all.add(varied);
            }
        }
        return all;
    }

    private void tryAll(Method method, Callable<?> receiver) throws Exception {
        for (Object[] arguments : argumentsFor(method)) {
            Object made = call(method, receiver.call(), arguments).orElse(null);
            // A fresh builder of these has no address, and would look for the user's own credentials or the machine's
            // region.
            boolean unconfigured = (made instanceof TfeClient.Builder || made instanceof BucketStateStore.Builder)
                    && Modifier.isStatic(method.getModifiers());
            if (made != null && !unconfigured && made.getClass().getSimpleName().equals("Builder")) {
                for (Method build : made.getClass().getMethods()) {
                    if (build.getName().equals("build")) {
                        Object built = attempt(method, arguments, () -> build.invoke(made))
                                .orElse(null);
                        if (built instanceof AutoCloseable open) {
                            attempt(
                                    method,
                                    arguments,
                                    () -> AutoCloseable.class.getMethod("close").invoke(open));
                        }
                    }
                }
            }
        }
    }

    private Optional<Object> call(Method method, Object receiver, Object[] arguments) throws Exception {
        return attempt(method, arguments, () -> method.invoke(receiver, arguments));
    }

    private Optional<Object> attempt(Method method, Object[] arguments, Callable<Object> action) throws Exception {
        calls++;
        try {
            return Optional.ofNullable(action.call());
        } catch (InvocationTargetException thrown) {
            if (!(thrown.getCause() instanceof WaybillException)) {
                String name = method.getDeclaringClass().getName() + "." + method.getName();
                escapes.put(
                        name, "%s %.60s: %.150s".formatted(name, Arrays.deepToString(arguments), thrown.getCause()));
            }
            return Optional.empty();
        }
    }
}

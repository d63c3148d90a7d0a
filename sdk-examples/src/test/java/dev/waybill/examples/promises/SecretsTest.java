package dev.waybill.examples.promises;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.WaybillException;
import dev.waybill.examples.Libraries;
import dev.waybill.testing.Gitea;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** Plays each {@link Scene} with all logging on, and searches what it printed and stored for what it planted. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecretsTest {
    private static final List<Class<?>> SCENES = List.of(
            PipelineScene.class,
            GitScene.class,
            SshScene.class,
            BucketScene.class,
            PullRequestScene.class,
            TfeClientScene.class,
            WorkspaceScene.class,
            FlowScene.class,
            CliScene.class,
            CommandScene.class,
            PromiseScene.class,
            SpringScene.class,
            OperatorScene.class,
            TerraformControllerScene.class);

    private static Theatre theatre;

    @TempDir
    Path root;

    @BeforeAll
    static void open(@TempDir Path directory) {
        theatre = new Theatre(directory.resolve("output"));
    }

    @AfterAll
    static void close() {
        theatre.close();
    }

    /** Before sdk-gitstate masks the JDK's HTTP logger, which a pipeline must do without. */
    @Test
    @Order(1)
    void aPipelineKeepsThem() throws Exception {
        assertThat(leaksOf(PipelineScene.class, "Kubernetes answered")).isEmpty();
    }

    @Test
    void gitOverHttpKeepsThem() throws Exception {
        assertThat(leaksOf(GitScene.class, "DEBUG org.eclipse.jgit")).isEmpty();
    }

    @Test
    void aBucketKeepsThem() throws Exception {
        assertThat(leaksOf(BucketScene.class, "DEBUG software.amazon")).isEmpty();
    }

    @Test
    void theTfeClientKeepsThem() throws Exception {
        assertThat(leaksOf(TfeClientScene.class, "DEBUG dev.waybill.tfe")).isEmpty();
    }

    @Test
    void runsAndSyncsKeepThem() throws Exception {
        assertThat(leaksOf(WorkspaceScene.class, "DEBUG dev.waybill.tfe")).isEmpty();
    }

    @Test
    void aFlowAndItsServiceKeepThem() throws Exception {
        assertThat(leaksOf(FlowScene.class, "DEBUG dev.waybill.tfe")).isEmpty();
    }

    @Test
    void theCliEngineKeepsThem() throws Exception {
        Needs.program("terraform");
        assertThat(leaksOf(CliScene.class, "DEBUG dev.waybill.terraform")).isEmpty();
    }

    @Test
    void pullRequestsKeepThem() throws Exception {
        assertThat(leaksOf(PullRequestScene.class, "DEBUG org.eclipse.jgit")).isEmpty();
    }

    @Test
    void theCommandKeepsThem() throws Exception {
        assertThat(leaksOf(CommandScene.class, "DEBUG dev.waybill.tfe")).isEmpty();
    }

    @Test
    void aPromiseAndItsProjectHoldNone() throws Exception {
        Needs.program("tofu");

        assertThat(leaksOf(PromiseScene.class, "Wrote ")).isEmpty();
    }

    @Test
    void springBootKeepsThem() throws Exception {
        assertThat(leaksOf(SpringScene.class, "TRACE org.springframework")).isEmpty();
    }

    @Test
    void aControllerKeepsThem() throws Exception {
        Needs.program("kubectl");
        Needs.service("KUBECONFIG");

        assertThat(leaksOf(OperatorScene.class, "DEBUG io.fabric8")).isEmpty();
    }

    @Test
    void theTerraformControllersAndTheirJobsKeepThem() throws Exception {
        Needs.program("kubectl");
        Needs.program("terraform");
        Needs.service("KUBECONFIG");

        assertThat(leaksOf(TerraformControllerScene.class, "DEBUG dev.waybill.terraform"))
                .isEmpty();
    }

    @Nested
    class WithAGitServer {
        @RegisterExtension
        final Gitea gitea = new Gitea();

        @Test
        void gitOverSshKeepsThem() throws Exception {
            assertThat(leaksOf(SshScene.class, "TRACE org.apache.sshd", Map.of(SshScene.URL, gitea.sshUrl())))
                    .isEmpty();
        }
    }

    @Test
    void aLeakIsSeenWhereverItIsAndHoweverItIsEncoded() throws Exception {
        assertThat(leaksOf(LeakyScene.class, "TRACE"))
                .map(leak -> leak.substring(0, leak.indexOf(" is in ")))
                .containsOnly("trace", "jdk log", "cause", "toString", "file", "basic", "url", "hex");
    }

    @Test
    void everyPublicMethodThatTakesASecretIsCalledByAScene() {
        StringWriter bytecode = new StringWriter();
        PrintWriter writer = new PrintWriter(bytecode);
        Stream<String> files =
                SCENES.stream().map(scene -> String.valueOf(scene.getResource(scene.getSimpleName() + ".class")));
        ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(writer, writer, Stream.concat(Stream.of("-p", "-c"), files).toArray(String[]::new));
        String calls = bytecode.toString();
        Set<String> exported = Libraries.exportedPackages();
        List<String> takers = Libraries.classes().stream()
                .filter(type -> exported.contains(type.getPackageName()) && Libraries.isPublic(type))
                .flatMap(type -> Stream.<Executable[]>of(type.getDeclaredMethods(), type.getDeclaredConstructors()))
                .flatMap(Arrays::stream)
                .filter(member -> Modifier.isPublic(member.getModifiers()) && takesASecret(member))
                .map(SecretsTest::asJavapPrintsIt)
                .toList();

        assertThat(takers).isNotEmpty();
        assertThat(takers.stream().filter(taker -> !calls.contains(taker)))
                .as("methods that no scene calls")
                .isEmpty();
    }

    private static boolean takesASecret(Executable member) {
        return Arrays.stream(member.getGenericParameterTypes())
                .anyMatch(type -> type.getTypeName().contains(Secret.class.getName()));
    }

    private static String asJavapPrintsIt(Executable member) {
        Class<?> result = member instanceof Method method ? method.getReturnType() : void.class;
        return member.getDeclaringClass().getName().replace('.', '/') + "."
                + (member instanceof Method ? member.getName() : "\"<init>\"") + ":"
                + MethodType.methodType(result, member.getParameterTypes()).toMethodDescriptorString();
    }

    private List<String> leaksOf(Class<? extends Scene> scene, String proofOfLogging)
            throws IOException, InterruptedException {
        return leaksOf(scene, proofOfLogging, Map.of());
    }

    private List<String> leaksOf(Class<? extends Scene> scene, String proofOfLogging, Map<String, String> properties)
            throws IOException, InterruptedException {
        String output = theatre.play(scene, root, properties);
        assertThat(output.contains(proofOfLogging))
                .as("the output has " + proofOfLogging)
                .isTrue();

        LeakDetector detector = new LeakDetector(
                Json.parse(Files.readString(root.resolve(Stage.PLANTED))).asStringMap());
        List<String> leaks = new ArrayList<>(detector.leaksIn("the output", output));
        try (Stream<Path> stored = Files.walk(root.resolve(Stage.STORED))) {
            for (Path file : stored.filter(Files::isRegularFile).toList()) {
                leaks.addAll(detector.leaksIn(root.relativize(file).toString(), Files.readString(file, ISO_8859_1)));
            }
        }
        return leaks;
    }

    static final class LeakyScene implements Scene {
        @Override
        public void play(Stage stage) throws IOException {
            stage.show(stage.plant("kept"));
            LoggerFactory.getLogger(LeakyScene.class)
                    .trace("{}", stage.plant("trace").reveal());
            System.getLogger("leaky")
                    .log(System.Logger.Level.TRACE, stage.plant("jdk log").reveal());
            stage.fails("outer", () -> {
                throw new WaybillException(
                        "outer", new IOException(stage.plant("cause").reveal()));
            });
            stage.show(List.of(stage.plant("toString").reveal()));
            Files.writeString(
                    stage.stored().resolve("state"), stage.plant("file").reveal());
            stage.show(Base64.getEncoder()
                    .encodeToString(("user:" + stage.plant("basic").reveal()).getBytes(UTF_8)));
            stage.watch("url", "a b/c&d=e+f");
            stage.show("?password=a+b%2Fc%26d%3De%2Bf");
            stage.show(HexFormat.ofDelimiter(" ")
                    .formatHex(stage.plant("hex").reveal().getBytes(UTF_8)));
        }
    }
}

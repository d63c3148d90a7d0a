package dev.waybill.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.internal.Fields;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleReference;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String PREFIX = "dev.waybill.";
    private static final Map<String, Set<String>> MAY_USE = Map.ofEntries(
            Map.entry("core", Set.of()),
            Map.entry("scheduling", Set.of("core")),
            Map.entry("terraform", Set.of("core")),
            Map.entry("gitstate", Set.of("core", "scheduling")),
            Map.entry("tfe", Set.of("core", "terraform")),
            Map.entry("kubernetes", Set.of("core", "scheduling", "terraform", "gitstate", "tfe")),
            Map.entry("cli", Set.of("core", "kubernetes", "promise")),
            Map.entry("spring", Set.of("flow")),
            Map.entry("promise", Set.of("core")),
            Map.entry("testkit", Set.of("core", "scheduling", "terraform")),
            Map.entry("flow.testkit", Set.of("flow", "testkit")),
            Map.entry("flow", Set.of("core", "scheduling", "terraform", "gitstate", "tfe")));

    private final Set<String> exported = Libraries.exportedPackages();

    @Test
    void modulesDependOneWayOnly() {
        assertThat(Libraries.modules()).extracting(ArchitectureTest::shortName).hasSameElementsAs(MAY_USE.keySet());
        for (ModuleReference module : Libraries.modules()) {
            assertThat(module.descriptor().isAutomatic()).isFalse();
            assertThat(module.descriptor().requires().stream()
                            .map(ModuleDescriptor.Requires::name)
                            .filter(name -> name.startsWith(PREFIX))
                            .map(name -> name.substring(PREFIX.length())))
                    .as("what %s uses", shortName(module))
                    .isSubsetOf(MAY_USE.get(shortName(module)));
        }
    }

    /** The other tests of the rules see only what is on this class path. */
    @Test
    void everyPublishedModuleIsExamined() throws IOException {
        try (Stream<Path> modules = Files.list(Path.of(".."))) {
            assertThat(Libraries.modules())
                    .hasSameSizeAs(modules.filter(module -> !module.endsWith("sdk-examples")
                                    && Files.exists(module.resolve("src/main/java/module-info.java")))
                            .toList());
        }
    }

    @Test
    void aPackageIsExportedUnlessItIsInternal() {
        assertThat(Libraries.classes().stream()
                        .filter(Libraries::isPublic)
                        .map(Class::getPackageName)
                        .filter(name -> !name.contains(".internal"))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(exported);
    }

    @Test
    void everyExportedTypeCanGrowAndHidesItsLibraries() {
        ApiRules rules = new ApiRules(exported);
        List<Class<?>> api = Libraries.classes().stream()
                .filter(type -> Libraries.isPublic(type) && exported.contains(type.getPackageName()))
                .toList();

        assertThat(api).isNotEmpty();
        assertThat(api.stream().flatMap(type -> rules.violations(type).stream()))
                .isEmpty();
    }

    @Test
    void noStaticFieldCanBeReassigned() {
        assertThat(Libraries.classes().stream()
                        .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                        .filter(field ->
                                Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())))
                .isEmpty();
    }

    @Test
    void schedulingUsesNoNetworkClockOrChance() throws IOException {
        for (Class<?> type : Libraries.classes()) {
            if (type.getName().startsWith(PREFIX + "scheduling.")) {
                try (InputStream in =
                        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
                    assertThat(new String(in.readAllBytes(), ISO_8859_1))
                            .as(type.getName())
                            .doesNotContain("java/net/", "java/time/", "currentTimeMillis", "nanoTime", "Random");
                }
            }
        }
    }

    @Test
    void theRulesCatchWhatTheyShould() {
        ApiRules rules = new ApiRules(Set.of("dev.waybill.examples"));

        assertThat(String.join("\n", rules.violations(Leaky.class)))
                .contains("not final", "public constructor", "mutable field", "exposes org.eclipse.jgit.lib.ObjectId")
                .contains("exposes dev.waybill.core.internal.Fields");
        assertThat(rules.violations(Thread.State.class)).anyMatch(violation -> violation.contains("cannot grow"));
        assertThat(rules.violations(IOException.class))
                .anyMatch(violation -> violation.contains("not a WaybillException"));
    }

    private static String shortName(ModuleReference module) {
        return module.descriptor().name().substring(PREFIX.length());
    }

    public static class Leaky {
        public Fields fields;

        public List<ObjectId> ids() {
            return List.of();
        }
    }
}

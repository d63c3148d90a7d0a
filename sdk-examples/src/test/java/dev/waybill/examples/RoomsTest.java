package dev.waybill.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A room is an {@code internal} package. These rules are read from the compiled classes and each package-info. */
class RoomsTest {
    private static final int MOST_HIDDEN_CLASSES = 25;
    private static final Pattern TYPE = Pattern.compile("(?:dev/waybill|org/eclipse/jgit)(?:/[a-z0-9]+)*/[A-Z]\\w*");
    private static final Pattern MAY_USE = Pattern.compile("May use(?: no other room|:(.*?))\\.(?!\\w)");

    /** The entry points that are built on their module's rooms. */
    private static final Set<String> FACADES = Set.of(
            "Dispatcher",
            "GitStateStore",
            "GitSource",
            "CliEngine",
            "CliUnit",
            "UnitGraph",
            "Reconciler",
            "ManifestGraph",
            "RunFollower",
            "WorkspaceUnit",
            "PlacementOutputs",
            "TfeSync",
            "FakeTfe",
            "GitRemote",
            "WaybillOperator",
            "TfeControllers",
            "TerraformControllers",
            "Flow",
            "FlowService");

    /** By top-level type, the types that it and its nested classes name. */
    private static final Map<String, Set<String>> USES = new TreeMap<>();

    static {
        Libraries.classes()
                .forEach(type -> USES.computeIfAbsent(type.getNestHost().getName(), unused -> new TreeSet<>())
                        .addAll(typesNamedBy(type)));
    }

    @Test
    void noPackageHidesTooManyClasses() {
        assertThat(Libraries.classes().stream()
                        .filter(type -> type.getNestHost() == type)
                        .filter(type -> isRoom(type.getPackageName()) || !Libraries.isPublic(type))
                        .collect(groupingBy(Class::getPackageName, counting())))
                .allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(MOST_HIDDEN_CLASSES));
    }

    @Test
    void aRoomUsesOnlyTheRoomsThatItNames() throws IOException {
        List<String> undeclared = new ArrayList<>();
        for (Map.Entry<String, Set<String>> room : arrows().entrySet()) {
            Set<String> declared = declaredBy(room.getKey());
            room.getValue().stream()
                    // The package that holds the rooms is open to all of them.
                    .filter(used -> !used.endsWith(".internal"))
                    .filter(used -> declared.stream().noneMatch(name -> used.endsWith("." + name)))
                    .forEach(used -> undeclared.add(room.getKey() + " uses " + used));
        }
        assertThat(undeclared).isEmpty();
    }

    @Test
    void arrowsBetweenRoomsRunOneWay() {
        assertThat(arrows().values()).anyMatch(used -> !used.isEmpty());
        assertThat(onOrAboveACycle(arrows())).isEmpty();
    }

    @Test
    void aCycleIsFound() {
        assertThat(onOrAboveACycle(Map.of("a", Set.of("b", "c"), "b", Set.of("a"), "c", Set.of())))
                .containsOnlyKeys("a", "b");
    }

    @Test
    void noRoomUsesAFacadeOfItsModule() {
        assertThat(uses().filter(use -> isRoom(packageOf(use.getKey()))
                        && moduleOf(use.getKey()).equals(moduleOf(use.getValue()))
                        && !isRoom(packageOf(use.getValue()))
                        && FACADES.contains(use.getValue().replaceAll(".*\\.", ""))))
                .isEmpty();
    }

    @Test
    void nothingUsesTheInternalsOfJGit() {
        assertThat(uses().filter(use -> use.getValue().startsWith("org.eclipse.jgit.")))
                .isNotEmpty()
                .noneMatch(use -> use.getValue().contains(".internal."));
    }

    /** For each room, the other rooms of its module that it uses. */
    private static Map<String, Set<String>> arrows() {
        Map<String, Set<String>> arrows = new TreeMap<>();
        USES.forEach((type, used) -> {
            String room = packageOf(type);
            if (isRoom(room)) {
                used.stream()
                        .map(RoomsTest::packageOf)
                        .filter(other -> isRoom(other)
                                && !other.equals(room)
                                && moduleOf(other).equals(moduleOf(room)))
                        .forEach(arrows.computeIfAbsent(room, unused -> new TreeSet<>())::add);
            }
        });
        return arrows;
    }

    private static Map<String, Set<String>> onOrAboveACycle(Map<String, Set<String>> arrows) {
        Map<String, Set<String>> left = new TreeMap<>(arrows);
        for (int round = 0; round < arrows.size(); round++) {
            left.values().removeIf(used -> used.stream().noneMatch(left::containsKey));
        }
        return left;
    }

    private static Set<String> declaredBy(String room) throws IOException {
        String info = "src/main/java/" + room.replace('.', '/') + "/package-info.java";
        Path file;
        try (Stream<Path> modules = Files.list(Path.of(".."))) {
            file = modules.map(module -> module.resolve(info))
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(room + " has no package-info"));
        }
        Matcher mayUse = MAY_USE.matcher(Files.readString(file).replaceAll("\\s*\\n \\* ", " "));
        assertThat(mayUse.find()).as("%s says what it may use", room).isTrue();
        return Pattern.compile("\\{@code ([\\w.]+)}")
                .matcher(mayUse.group())
                .results()
                .map(name -> name.group(1))
                .collect(toSet());
    }

    private static Stream<Map.Entry<String, String>> uses() {
        return USES.entrySet().stream()
                .flatMap(user -> user.getValue().stream().map(used -> Map.entry(user.getKey(), used)));
    }

    private static List<String> typesNamedBy(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return TYPE.matcher(new String(in.readAllBytes(), ISO_8859_1))
                    .results()
                    .map(name -> name.group().replace('/', '.'))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isRoom(String packageName) {
        return packageName.contains(".internal");
    }

    private static String packageOf(String type) {
        return type.substring(0, type.lastIndexOf('.'));
    }

    private static String moduleOf(String name) {
        return name.split("\\.", -1)[2];
    }
}

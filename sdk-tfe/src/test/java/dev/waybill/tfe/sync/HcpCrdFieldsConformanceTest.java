package dev.waybill.tfe.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Shows what becomes of each field of the operator's CRDs. A field counts as honoured if editing it alone, in one of
 * the specs of {@code every-field.yaml}, changes what syncing and then deleting do.
 */
class HcpCrdFieldsConformanceTest {
    /** The caller chooses the client and the sink, and runs the agents. {@link AutoscalingTest} covers the scaling. */
    private static final String LEFT_TO_THE_CONTROLLER = "(token|secretName|agentDeployment|autoscaling)(\\..*)?";

    private static final String REFUSED = "agentTokens\\[]\\.(id|createdAt|lastUsedAt)";

    private final Map<Value, List<String>> unedited = new HashMap<>();
    private Value specs;

    @TestFactory
    Stream<DynamicTest> everyFieldIsHonouredLeftToTheControllerOrRefusedByName() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("every-field.yaml")) {
            specs = Yaml.standard().parse(new String(in.readAllBytes(), StandardCharsets.UTF_8), "every-field.yaml");
        }
        List<DynamicTest> tests = new ArrayList<>();
        for (Value crd : Yaml.standard().readManifests(Needs.shared("data/manifests/hcp-terraform-operator/crds"))) {
            String kind = crd.get("spec.names.kind").asString();
            for (Value version : crd.get("spec.versions").asList()) {
                Map<String, Value> fields = new LinkedHashMap<>();
                version.get("schema.openAPIV3Schema.properties.spec.properties")
                        .asMap()
                        .forEach((name, schema) -> addLeaves(name, schema, fields));
                fields.forEach((field, schema) ->
                        tests.add(dynamicTest(kind + " " + field, () -> check(kind, field, schema))));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests.stream();
    }

    private static void addLeaves(String path, Value schema, Map<String, Value> leaves) {
        if (schema.has("items.properties")) {
            addLeaves(path + "[]", schema.get("items"), leaves);
        } else if (schema.has("properties") && !path.equals("agentDeployment.spec")) {
            schema.get("properties").asMap().forEach((name, child) -> addLeaves(path + "." + name, child, leaves));
        } else {
            leaves.put(path, schema);
        }
    }

    private void check(String kind, String field, Value schema) {
        List<Value> manifests = specs.get(kind).asList().stream()
                .map(spec -> KindFixture.manifest(kind, spec).with("spec.token.secretKeyRef.optional", false))
                .toList();
        if (field.matches(REFUSED)) {
            String path = "spec." + field.replace("[]", "[0]");
            assertThatThrownBy(() -> read(manifests.get(0).with(path, "at-one")))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining(path + " is not supported");
        } else if (field.matches(LEFT_TO_THE_CONTROLLER)) {
            assertThat(manifests)
                    .filteredOn(manifest -> !places(manifest, field).isEmpty())
                    .isNotEmpty()
                    .allSatisfy(manifest -> assertThat(read(manifest).kind()).isEqualTo(kind));
        } else if (field.equals("organization")) {
            assertThat(read(manifests.get(0).with("spec.organization", "other")).organization())
                    .isEqualTo("other");
        } else {
            assertThat(manifests.stream()
                            .anyMatch(manifest ->
                                    places(manifest, field).stream().anyMatch(path -> matters(manifest, path, schema))))
                    .as("an edit to %s has an effect", field)
                    .isTrue();
        }
    }

    private static List<String> places(Value manifest, String field) {
        return IntStream.range(0, 8)
                .mapToObj(index -> "spec." + field.replace("[]", "[" + index + "]"))
                .distinct()
                .filter(manifest::has)
                .toList();
    }

    private boolean matters(Value manifest, String path, Value schema) {
        List<String> before = unedited.computeIfAbsent(manifest, same -> {
            List<String> effects = effects(same, same);
            assertThat(effects(same, same)).as("the effects of no edit, twice").isEqualTo(effects);
            return effects;
        });
        for (Value other : alternatives(manifest.get(path), schema)) {
            try {
                if (!effects(manifest, manifest.with(path, other)).equals(before)) {
                    return true;
                }
            } catch (InvalidInputException refused) {
                // Being refused is all that a source's "optional" can change. Elsewhere it shows nothing.
                if (path.endsWith(".optional")) {
                    return true;
                }
            }
        }
        return false;
    }

    private static List<Value> alternatives(Value value, Value schema) {
        if (value.isList()) {
            return alternatives(value.asList().get(0), schema.get("items")).stream()
                    .map(item -> Value.of(List.of(item)))
                    .toList();
        }
        if (schema.has("enum")) {
            return schema.get("enum").asList();
        }
        String pattern = schema.find("pattern").map(Value::asString).orElse("");
        if (pattern.matches("\\^\\([\\w|-]+\\)\\$")) {
            return Stream.of(pattern.replaceAll("[\\^()$]", "").split("\\|"))
                    .map(Value::of)
                    .toList();
        }
        return List.of(
                value.isBoolean()
                        ? Value.of(!value.asBoolean())
                        : Value.of(value.asString().replace("one", "two").replace("1", "2")));
    }

    /** Syncs one manifest, and returns what syncing and deleting the other then do, without the ids. */
    private static List<String> effects(Value first, Value second) {
        // Only Terraform Enterprise keeps a notification's email addresses.
        try (KindFixture world = new KindFixture(FakeTfe.builder().enterprise())) {
            HcpManifests manifests = new HcpManifests(world);
            SyncSpec original = manifests.prepare(first);
            SyncSpec edited = manifests.prepare(second);
            String id = world.sync(original).state().id().orElseThrow();
            if (original instanceof AgentTokenSpec) {
                world.tfe.agentTokens().create(id, "someone else's");
            }
            List<String> effects = new ArrayList<>(world.writesOf(() -> world.sync(edited)));
            effects.add("same object: " + world.store.load().id().equals(Optional.of(id)));
            effects.addAll(world.writesOf(() -> world.delete(edited)));
            return effects.stream()
                    .map(effect -> effect.replaceAll("[a-z]+-[A-Za-z0-9]{16}", "{}"))
                    .toList();
        }
    }

    private static SyncSpec read(Value manifest) {
        try (KindFixture world = new KindFixture()) {
            return new HcpManifests(world).prepare(manifest);
        }
    }
}

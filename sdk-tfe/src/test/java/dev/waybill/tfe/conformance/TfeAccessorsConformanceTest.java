package dev.waybill.tfe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** The compiler checks neither the key nor the type that an accessor reads, so the samples and the specification do. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TfeAccessorsConformanceTest {
    private final Map<String, List<Value>> samples = new LinkedHashMap<>();
    private OpenApi api;

    @BeforeAll
    void readSamples() {
        api = OpenApi.load();
        List<Operation> typed = Operation.typed();
        for (List<String> row : Operation.table("data/tfe/samples/index.tsv")) {
            if (row.get(3).equals("response") && typed.contains(new Operation(row.get(1), row.get(2)))) {
                samples.put(
                        row.get(0),
                        Models.objectsIn(OpenApi.readJson(Needs.shared("data/tfe/samples/" + row.get(0)))).stream()
                                .filter(Models::hasModel)
                                .toList());
            }
        }
    }

    @TestFactory
    Stream<DynamicTest> everyAccessorReadsEverySample() {
        Set<String> known = NamedList.read("sample-errors.txt");
        return samples.entrySet().stream()
                .filter(sample -> !sample.getValue().isEmpty())
                .map(sample -> dynamicTest(sample.getKey(), () -> {
                    Set<String> failures = new TreeSet<>();
                    for (Value object : sample.getValue()) {
                        failures.addAll(Models.unreadable(object));
                    }
                    assertThat(failures.stream()
                                    .map(failure -> sample.getKey() + " " + failure)
                                    .filter(failure -> !known.contains(failure)))
                            .isEmpty();
                }));
    }

    @TestFactory
    Stream<DynamicTest> everyAccessorReadsAKeyThatExistsAndATypeThatFits() {
        Set<String> elsewhere = NamedList.read("keys-from-other-sources.txt");
        return Models.all().stream()
                .map(model -> dynamicTest(model.getSimpleName(), () -> {
                    String type = Models.typeOf(model);
                    Set<String> existing = existingKeys(type);
                    assertThat(Models.keysRead(model).stream()
                                    .filter(key -> !existing.contains(key))
                                    .map(key -> type + "." + key)
                                    .filter(key -> !NamedList.covers(elsewhere, key)))
                            .isEmpty();

                    Set<String> failures = api.schema(type)
                            .map(schema ->
                                    Models.unreadable(Examples.of(api, schema).with("type", type)))
                            .orElse(Set.of());
                    assertThat(failures.stream().filter(failure -> !elsewhere.contains(failure)))
                            .isEmpty();
                }));
    }

    @TestFactory
    Stream<DynamicTest> everySpecifiedFieldHasAnAccessor() {
        Set<String> known = NamedList.read("fields-without-accessor.txt");
        return Models.all().stream()
                .filter(model -> api.schema(Models.typeOf(model)).isPresent())
                .map(model -> dynamicTest(model.getSimpleName(), () -> {
                    String type = Models.typeOf(model);
                    Set<String> read = Models.keysRead(model);
                    Map<String, Value> parts = api.properties(api.schema(type).orElseThrow());
                    List<String> unread = new ArrayList<>();
                    for (String part : List.of("attributes", "relationships")) {
                        api.properties(parts.getOrDefault(part, Value.emptyMap()))
                                .forEach((key, schema) -> {
                                    // A relationship that holds nothing but a link stands for a list call of some
                                    // service.
                                    boolean onlyALink = part.equals("relationships")
                                            && !api.properties(schema).containsKey("data");
                                    if (!onlyALink && !schema.has("writeOnly") && !isRead(key, read)) {
                                        unread.add(type + "." + key);
                                    }
                                });
                    }
                    unread.removeIf(key -> NamedList.covers(known, key));
                    assertThat(unread).isEmpty();
                }));
    }

    @TestFactory
    Stream<DynamicTest> everySampledAttributeHasAnAccessor() {
        Set<String> known = NamedList.read("fields-without-accessor.txt");
        return Models.all().stream()
                .filter(model -> sampled(Models.typeOf(model)).findAny().isPresent())
                .map(model -> dynamicTest(model.getSimpleName(), () -> {
                    String type = Models.typeOf(model);
                    Set<String> read = Models.keysRead(model);
                    assertThat(sampled(type)
                                    .flatMap(object -> object.get("attributes").asMap().keySet().stream())
                                    .filter(key -> !isRead(key.replace('_', '-'), read))
                                    .map(key -> type + "." + key)
                                    .distinct()
                                    .filter(key -> !NamedList.covers(known, key)))
                            .isEmpty();
                }));
    }

    private static boolean isRead(String key, Set<String> paths) {
        return paths.stream().anyMatch(path -> (path + ".").startsWith(key + "."));
    }

    private Stream<Value> sampled(String type) {
        return samples.values().stream()
                .flatMap(List::stream)
                .filter(object -> typeOf(object).equals(type));
    }

    private Set<String> existingKeys(String type) {
        Stream<Value> specified = api.schema(type).map(schema -> Examples.of(api, schema)).stream();
        Set<String> keys = new HashSet<>();
        Stream.concat(specified, sampled(type))
                .flatMap(object ->
                        Stream.of("attributes", "relationships", "links").flatMap(part -> object.find(part).stream()))
                .forEach(part -> addKeys(part, "", keys));
        return keys;
    }

    private static void addKeys(Value json, String prefix, Set<String> keys) {
        if (json.isList()) {
            json.asList().forEach(item -> addKeys(item, prefix, keys));
        } else if (json.isMap()) {
            json.asMap().forEach((key, member) -> {
                keys.add(prefix + key);
                addKeys(member, prefix + key + ".", keys);
            });
        }
    }

    private static String typeOf(Value object) {
        return object.get("type").asString();
    }
}

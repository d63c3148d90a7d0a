package dev.waybill.promise;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testing.Kube;
import dev.waybill.testkit.PipelineFixture;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Gives the same seeded requests, and then changes to them, to the fixture and to a real API server. */
class ApiServerAgreementTest {
    private static final int REQUESTS = 150;

    /** For each field, values that fit, and after the bar values that are wrong or nearly so. */
    private static final Map<String, String> VALUES = new TreeMap<>(Map.ofEntries(
            Map.entry("team", "['web', 'data'] | ['Web', '', 5, null]"),
            Map.entry("size", "[1, 100, null] | [0, 101, 1.5, '5', 4294967297]"),
            Map.entry("tier", "['read-only', 'primary'] | ['READ_ONLY', true]"),
            Map.entry("class", "['ab', 'x1'] | ['a', 'abcde', 'ab\\n', 'abx1', 'x12']"),
            Map.entry(
                    "users",
                    "[[{'name': 'app'}], [{'name': '😀😀😀', 'admin': true}, {'name': '', 'admin': null}]]"
                            + " | [[], [null], [{}], [{'name': 'long'}], [{'name': 'a', 'root': 1}], {'name': 'a'}]"),
            Map.entry("availability-zones", "[[], ['a', 'b'], ['b', 'a']] | [['a', 'a'], [1], 'a']"),
            Map.entry("quotas", "[{}, {'a.b': 9007199254740993}, {'a': null}] | [{'a': 'x'}, {'a': 0.5}, []]"),
            Map.entry("backup", "[{}, {'every': '1h30m'}, {'region': 'eu'}] | [{'every': '1d'}, {'other': 1}, 'x']"),
            Map.entry("price", "[0, 1.25] | ['1', false]"),
            Map.entry(
                    "expires",
                    "['2031-04-05T06:07:08Z', '2031-04-05T06:07:08.5+01:00'] | ['2031-04-05', '2031-04-05T06:07Z', '2031-02-30T06:07:08Z']"),
            Map.entry("extra", "[1, {'any': [{'thing': null}]}] | [null, 'text']")));

    private final Random random = new Random(Long.getLong("waybill.seed", 1));

    @Test
    void theyAdmitTheSameRequestsWithTheSameDefaults() {
        Kube kube = new Kube();
        String group = kube.namespace() + ".example.com";
        Promise promise = Databases.promise(group).build();
        kube.apply(promise.manifest().get("spec.api").toJson());
        try (PipelineFixture kratix =
                PipelineFixture.builder().schema(promise.schema()).build()) {
            kube.awaitEstablished("crd/databases." + group);
            List<Value> requests = IntStream.range(0, REQUESTS)
                    .mapToObj(number -> request(group, number))
                    .toList();

            Map<String, Value> created = admittedBy(kube, "create", requests);
            assertThat(created).hasSizeBetween(REQUESTS / 5, REQUESTS * 4 / 5);
            assertThat(admittedBy(kratix, requests)).containsExactlyInAnyOrderEntriesOf(created);

            List<Value> changes = requests.stream()
                    .filter(request ->
                            created.containsKey(request.get("metadata.name").asString()))
                    .map(request -> change(change(request)))
                    .toList();
            Map<String, Value> changed = admittedBy(kube, "replace", changes);
            assertThat(changed).hasSizeBetween(1, changes.size() - 1);
            assertThat(admittedBy(kratix, changes)).containsExactlyInAnyOrderEntriesOf(changed);
        } finally {
            kube.kubectl("", "delete", "--wait=false", "crd/databases." + group);
        }
    }

    private Value request(String group, int number) {
        Value request = Value.emptyMap()
                .with("apiVersion", group + "/v1alpha1")
                .with("kind", "Database")
                .with("metadata.name", random.nextInt(40) == 0 ? "R_" + number : "r" + number);
        for (String field : VALUES.keySet()) {
            if (random.nextInt(20) < (field.equals("team") || field.equals("users") ? 19 : 10)) {
                request = request.with("spec." + field, draw(field, random.nextInt(8) == 0));
            }
        }
        return request;
    }

    private Value change(Value request) {
        String field = List.copyOf(VALUES.keySet()).get(random.nextInt(VALUES.size()));
        return random.nextInt(3) == 0
                ? request.without("spec." + field)
                : request.with("spec." + field, draw(field, false));
    }

    private Value draw(String field, boolean wrong) {
        List<Value> values = Json.parse(
                        VALUES.get(field).split("\\|", -1)[wrong ? 1 : 0].replace('\'', '"'))
                .asList();
        return values.get(random.nextInt(values.size()));
    }

    private static Map<String, Value> admittedBy(Kube kube, String verb, List<Value> requests) {
        Map<String, Value> specs = new HashMap<>();
        kube.kubectlForEach(
                        requests.stream().map(Value::toJson).collect(joining("\n")),
                        verb,
                        "--validate=strict",
                        "-f",
                        "-",
                        "-o",
                        "jsonpath={.metadata.name} {.spec}{'\\n'}")
                .lines()
                .forEach(line -> specs.put(line.split(" ", 2)[0], Json.parse(line.split(" ", 2)[1])));
        return specs;
    }

    /** Whatever is admitted must also bind to the record. */
    private static Map<String, Value> admittedBy(PipelineFixture kratix, List<Value> requests) {
        Map<String, Value> specs = new HashMap<>();
        requests.forEach(request -> kratix.configure(
                Yaml.standard().write(request),
                sdk -> specs.put(sdk.objectName(), sdk.readResourceInput().getValue("spec"))));
        assertThat(specs.values())
                .allSatisfy(spec ->
                        assertThat(spec.as(Databases.Spec.class).users()).isNotEmpty());
        return specs;
    }
}

package dev.waybill.tfe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import dev.waybill.tfe.conformance.TypedCalls.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Holds the typed methods against the bodies that the API's docs show for their operations. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TfeSamplesConformanceTest {
    private record Sample(String file, Operation operation, Value body) {}

    /** A value that has no parts, at a path that leaves out the positions in lists. */
    private record Field(String path, Value value) {
        /** Where the client sent the test's stock argument, the caller chooses. Elsewhere the value must be the same. */
        boolean canBe(Field wanted) {
            if (!path.equals(wanted.path)) {
                return false;
            }
            if (value.isString() && wanted.value.isString()) {
                String text = value.asString();
                return value.equals(wanted.value)
                        || text.contains("text")
                        || text.equals("key")
                        || text.startsWith("http")
                        || text.equals(Instant.EPOCH.toString());
            }
            return (value.isBoolean() && wanted.value.isBoolean()) || (value.isNumber() && wanted.value.isNumber());
        }
    }

    private TypedCalls calls;
    private Map<Operation, List<Outcome>> senders;

    @BeforeAll
    void callEverything(@TempDir Path scratch) throws IOException {
        Needs.shared("data/tfe/samples/index.tsv");
        calls = new TypedCalls(scratch);
        senders = calls.byOperation();
    }

    @AfterAll
    void stop() {
        if (calls != null) {
            calls.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> everySampledReplyIsDecodedByTheMethodsThatAskForIt() {
        Set<String> known = NamedList.read("sample-errors.txt");
        return samples("response")
                .map(sample -> dynamicTest(sample.file(), () -> {
                    List<Outcome> answered = senders.get(sample.operation()).stream()
                            .filter(distinctMethods())
                            .map(outcome -> calls.replay(outcome.call(), sample.body()))
                            // A task of several requests meets a 404 at its second.
                            .filter(outcome -> outcome.requests().size() == 1)
                            .toList();
                    assertThat(answered).isNotEmpty();
                    Set<String> failures = new TreeSet<>();
                    for (Outcome outcome : answered) {
                        if (outcome.result() instanceof Exception) {
                            failures.add(Reflection.name(outcome.call().method()));
                        } else if (outcome.result() != null) {
                            failures.addAll(Models.unreadableIn(outcome.result()));
                        }
                    }
                    assertThat(failures.stream()
                                    .map(failure -> sample.file() + " " + failure)
                                    .filter(failure -> !known.contains(failure)))
                            .isEmpty();
                }));
    }

    @TestFactory
    Stream<DynamicTest> everyFieldOfASampledRequestCanBeSent() {
        Set<String> known = NamedList.read("sampled-fields-not-sent.txt");
        return samples("request")
                .map(sample -> dynamicTest(sample.file(), () -> {
                    List<Field> sent = senders.get(sample.operation()).stream()
                            .flatMap(outcome ->
                                    fields("", outcome.requests().get(0).body()))
                            .toList();
                    assertThat(fields("", sample.body())
                                    .filter(wanted -> sent.stream().noneMatch(field -> field.canBe(wanted)))
                                    .map(wanted -> sample.operation() + " "
                                            + wanted.path().substring(1))
                                    .distinct()
                                    .filter(missing -> !known.contains(missing)))
                            .isEmpty();
                }));
    }

    private static Predicate<Outcome> distinctMethods() {
        Set<Object> seen = new HashSet<>();
        return outcome -> seen.add(outcome.call().method());
    }

    private static Stream<Sample> samples(String kind) {
        List<Operation> typed = Operation.typed();
        return Operation.table("data/tfe/samples/index.tsv").stream()
                .filter(row -> row.get(3).equals(kind) && typed.contains(new Operation(row.get(1), row.get(2))))
                .map(row -> new Sample(
                        row.get(0),
                        new Operation(row.get(1), row.get(2)),
                        OpenApi.readJson(Needs.shared("data/tfe/samples/" + row.get(0)))));
    }

    private static Stream<Field> fields(String path, Value json) {
        if (json.isMap()) {
            return json.asMap().entrySet().stream()
                    .flatMap(member -> fields(path + "." + member.getKey(), member.getValue()));
        }
        if (json.isList()) {
            return json.asList().stream().flatMap(item -> fields(path, item));
        }
        return json.isNull() ? Stream.empty() : Stream.of(new Field(path, json));
    }
}

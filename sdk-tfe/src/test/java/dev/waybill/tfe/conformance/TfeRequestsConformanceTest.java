package dev.waybill.tfe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.Value;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.conformance.TypedCalls.Outcome;
import dev.waybill.tfe.conformance.TypedCalls.Sent;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Holds what the typed methods put on the wire against the list of operations and the specification. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TfeRequestsConformanceTest {
    private final Map<String, List<Sent>> sent = new HashMap<>();
    private OpenApi api;
    private List<Operation> operations;
    private Map<Method, List<Outcome>> calls;

    @BeforeAll
    void callEverything(@TempDir Path scratch) throws IOException {
        api = OpenApi.load();
        operations = Operation.all();
        try (TypedCalls made = new TypedCalls(scratch)) {
            calls = made.outcomes();
        }
        calls.values().stream()
                .flatMap(List::stream)
                .flatMap(call -> call.requests().stream())
                .forEach(request -> Operation.of(request.method(), request.path(), operations)
                        .ifPresent(operation -> sent.computeIfAbsent(operation.toString(), unused -> new ArrayList<>())
                                .add(request)));
    }

    @TestFactory
    Stream<DynamicTest> everyOperationOutOfBetaIsReachedByATypedMethod() {
        return Operation.typed().stream()
                .map(Operation::toString)
                .map(name -> dynamicTest(name, () -> assertThat(sent.keySet()).contains(name)));
    }

    @TestFactory
    Stream<DynamicTest> everyTypedMethodCallsAKnownOperationAndReportsARefusal() {
        return calls.entrySet().stream()
                .map(entry -> dynamicTest(Reflection.name(entry.getKey()), () -> {
                    List<Outcome> sending = entry.getValue().stream()
                            .filter(call -> !call.requests().isEmpty())
                            .toList();
                    if (entry.getKey().getName().equals("replace")) {
                        // It insists on three fields at once, and each set of options here has one.
                        assertThat(sending).isEmpty();
                        return;
                    }
                    assertThat(sending).as("calls that reached the server").hasSameSizeAs(entry.getValue());
                    for (Outcome call : sending) {
                        assertThat(call.requests())
                                .allMatch(request -> request.path().equals("/signed")
                                        || Operation.of(request.method(), request.path(), operations)
                                                .isPresent());
                        if (entry.getKey().getName().startsWith("find")) {
                            assertThat(call.result()).isEqualTo(Optional.empty());
                        } else {
                            assertThat(call.result()).isInstanceOf(NotFoundException.class);
                        }
                    }
                }));
    }

    @TestFactory
    Stream<DynamicTest> whatIsSentAgreesWithTheSpecification() {
        Set<String> known = NamedList.read("specification-errors-in-requests.txt");
        return specified()
                .map(operation -> dynamicTest(operation.toString(), () -> {
                    Set<String> findings = new TreeSet<>();
                    for (Sent request : sent.get(operation.toString())) {
                        findings.addAll(queryFindings(operation, request));
                        findings.addAll(bodyFindings(operation, request));
                    }
                    findings.removeAll(known);
                    assertThat(findings).isEmpty();
                }));
    }

    @TestFactory
    Stream<DynamicTest> everySpecifiedFilterAndIncludeCanBeSent() {
        Set<String> known = NamedList.read("parameters-not-sent.txt");
        return specified()
                .map(operation -> dynamicTest(operation.toString(), () -> {
                    Set<String> wanted = new TreeSet<>();
                    api.queryParameters(operation).forEach((name, schema) -> {
                        wanted.add(operation + "?" + name);
                        if (name.equals("include")) {
                            allowed(schema).forEach(value -> wanted.add(operation + "?include=" + value));
                        }
                    });
                    for (Sent request : sent.get(operation.toString())) {
                        request.query().forEach((name, values) -> {
                            wanted.remove(operation + "?" + name);
                            items(values).forEach(value -> wanted.remove(operation + "?" + name + "=" + value));
                        });
                    }
                    wanted.removeAll(known);
                    assertThat(wanted).isEmpty();
                }));
    }

    private Stream<Operation> specified() {
        return operations.stream().filter(api::describes).filter(operation -> sent.containsKey(operation.toString()));
    }

    private Set<String> queryFindings(Operation operation, Sent request) {
        Map<String, Value> parameters = api.queryParameters(operation);
        Set<String> findings = new TreeSet<>();
        request.query().forEach((name, values) -> {
            Value schema = parameters.get(name);
            if (schema == null) {
                findings.add(operation + "?" + name + " is unknown");
            } else if (!allowed(schema).isEmpty()) {
                items(values).stream()
                        .filter(value -> !allowed(schema).contains(value))
                        .forEach(value -> findings.add(operation + "?" + name + " is " + value));
            }
        });
        return findings;
    }

    private Set<String> bodyFindings(Operation operation, Sent request) {
        if (request.body().isNull()) {
            return Set.of();
        }
        return api.requestSchema(operation)
                .map(schema -> SchemaCheck.ofRequests(api).findings(schema, request.body(), operation + " body"))
                .orElse(Set.of(operation + " has a body"));
    }

    private List<String> allowed(Value schema) {
        return OpenApi.list(api.resolve(schema.find("items").orElse(schema)), "enum").stream()
                .map(value -> value.isString() ? value.asString() : value.toJson())
                .toList();
    }

    private static List<String> items(String commaSeparated) {
        return List.of(commaSeparated.split(",", -1));
    }
}

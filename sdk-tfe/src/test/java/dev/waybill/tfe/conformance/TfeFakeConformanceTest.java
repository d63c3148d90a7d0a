package dev.waybill.tfe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.ApiRequest;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** Fills the fake server, reads everything back, and holds each answer against the specification and the models. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TfeFakeConformanceTest {
    private record Answer(int status, Value body) {}

    private final Map<Operation, List<Answer>> answers = new LinkedHashMap<>();
    /** The first id seen of each type. */
    private final Map<String, String> ids = new HashMap<>();

    private final List<Pattern> lackingRoutes = NamedList.read("routes-the-fake-lacks.txt").stream()
            .map(line -> Pattern.compile(Pattern.quote(line).replace("*", "\\E.*\\Q")))
            .toList();

    private OpenApi api;
    private List<Operation> operations;

    @BeforeAll
    void tourTheFake() {
        api = OpenApi.load();
        operations = Operation.all();
        try (FakeTfe fake = FakeTfe.start();
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .clock(fake.clock())
                        .sleeper(fake.sleeper())
                        .httpClient(new OkHttpClient.Builder()
                                .addInterceptor(this::note)
                                .build())
                        .build()) {
            FakeTour tour = new FakeTour(fake, tfe);
            tour.build();
            // Each round of reading turns up the ids for the next.
            int known;
            do {
                known = ids.size();
                operations.stream()
                        .filter(operation -> operation.method().equals("GET")
                                && !isLacking(operation)
                                && !operation.route().startsWith("/api/"))
                        .forEach(operation -> read(tfe, operation));
            } while (ids.size() > known);
            tour.demolish();
        }
    }

    @TestFactory
    Stream<DynamicTest> everyAnswerAgreesWithTheSpecification() {
        Set<String> known = NamedList.read("specification-errors-in-responses.txt");
        return answers.keySet().stream()
                .filter(api::describes)
                .map(operation -> dynamicTest(operation.toString(), () -> {
                    Set<String> findings = new TreeSet<>();
                    answers.get(operation).forEach(answer -> findings.addAll(findings(operation, answer)));
                    findings.removeAll(known);
                    assertThat(findings).isEmpty();
                }));
    }

    @TestFactory
    Stream<DynamicTest> everyAccessorReadsEveryAnswer() {
        return answers.keySet().stream()
                .filter(operation -> answers.get(operation).stream()
                        .anyMatch(answer -> !Models.objectsIn(answer.body()).isEmpty()))
                .map(operation -> dynamicTest(operation.toString(), () -> {
                    Set<String> failures = new TreeSet<>();
                    answers.get(operation).stream()
                            .flatMap(answer -> Models.objectsIn(answer.body()).stream())
                            .forEach(object -> failures.addAll(Models.unreadable(object)));
                    assertThat(failures).isEmpty();
                }));
    }

    @Test
    void onlyTheListedOperationsAnswer501() throws IOException {
        Set<String> lacking = new TreeSet<>();
        OkHttpClient http = new OkHttpClient();
        try (FakeTfe fake = FakeTfe.start()) {
            for (Operation operation : operations) {
                String path = (operation.route().startsWith("/api/") ? "" : "/api/v2")
                        + operation.route().replace("{}", "missing");
                Request request = new Request.Builder()
                        .url(fake.address() + path)
                        .header("Authorization", "Bearer " + fake.token().reveal())
                        .method(
                                operation.method(),
                                operation.method().equals("GET")
                                        ? null
                                        : RequestBody.create("{}", MediaType.get("application/vnd.api+json")))
                        .build();
                try (Response response = http.newCall(request).execute()) {
                    if (response.code() == 501) {
                        lacking.add(operation.toString());
                    } else {
                        assertThat(response.code()).as("%s", operation).isLessThan(500);
                    }
                }
            }
        }
        assertThat(lacking)
                .containsExactlyInAnyOrderElementsOf(operations.stream()
                        .filter(this::isLacking)
                        .map(Operation::toString)
                        .toList());
    }

    private boolean isLacking(Operation operation) {
        return lackingRoutes.stream()
                .anyMatch(pattern -> pattern.matcher(operation.toString()).matches());
    }

    private Set<String> findings(Operation operation, Answer answer) {
        Optional<Value> response = api.response(operation, answer.status());
        if (response.isEmpty() || answer.status() >= 400) {
            return Set.of(operation + " answers " + answer.status());
        }
        return api.jsonSchema(response.get())
                .filter(schema -> !answer.body().isNull())
                .map(schema -> SchemaCheck.ofResponses(api).findings(schema, answer.body(), operation + " body"))
                .orElse(Set.of());
    }

    private void read(TfeClient tfe, Operation operation) {
        List<String> segments = operation.segments();
        List<String> arguments = new ArrayList<>();
        for (int i = 1; i < segments.size(); i++) {
            if (segments.get(i).equals("{}")) {
                arguments.add(ids.get(typeAt(operation.route(), segments.get(i - 1))));
            }
        }
        if (arguments.contains(null)) {
            return;
        }
        ApiRequest request = tfe.api().get(operation.route(), arguments.toArray(String[]::new));
        requiredFilters(operation.route()).forEach(request::query);
        try {
            request.send();
        } catch (ResponseException refused) {
            // The interceptor has noted it.
        }
    }

    private static String typeAt(String route, String collection) {
        return switch (collection) {
            case "workspaces" -> route.startsWith("/organizations/") ? "workspace names" : collection;
            case "tasks" -> route.startsWith("/workspaces/") ? "workspace-tasks" : collection;
            case "vars" -> route.contains("/varsets/") ? "varset vars" : collection;
            default -> collection;
        };
    }

    private Map<String, String> requiredFilters(String route) {
        return switch (route) {
            case "/team-workspaces" -> Map.of("filter[workspace][id]", ids.get("workspaces"));
            case "/team-projects" -> Map.of("filter[project][id]", ids.get("projects"));
            case "/workspaces/{}/run-triggers" -> Map.of("filter[run-trigger][type]", "inbound");
            case "/state-versions", "/vars", "/runs" ->
                Map.of(
                        "filter[organization][name]",
                        ids.get("organizations"),
                        "filter[workspace][name]",
                        ids.get("workspace names"));
            default -> Map.of();
        };
    }

    private Response note(Interceptor.Chain chain) throws IOException {
        Response response = chain.proceed(chain.request());
        String text = response.peekBody(Long.MAX_VALUE).string();
        boolean isJson = !text.isEmpty()
                && String.valueOf(response.header("Content-Type")).contains("vnd.api+json");
        Value body = isJson ? Json.parse(text) : Value.NULL;
        String path = chain.request().url().encodedPath();
        Operation.of(chain.request().method(), path, operations)
                .ifPresent(operation -> answers.computeIfAbsent(operation, unused -> new ArrayList<>())
                        .add(new Answer(response.code(), body)));
        for (Value json : Models.objectsIn(body)) {
            ApiObject object = ApiObject.of(Value.of(Map.of("data", json)));
            ids.putIfAbsent(path.contains("/relationships/vars") ? "varset vars" : object.resourceType(), object.id());
            if (object.resourceType().equals("workspaces")) {
                ids.putIfAbsent(
                        "workspace names", object.attributes().get("name").asString());
            }
            json.find("relationships").stream()
                    .flatMap(all -> all.asMap().values().stream())
                    .flatMap(one -> one.find("data").stream())
                    .flatMap(data -> data.isList() ? data.asList().stream() : Stream.of(data))
                    .filter(target -> Set.of("applies", "policy-evaluations", "cost-estimates", "task-results")
                            .contains(target.get("type").asString()))
                    .forEach(target -> ids.putIfAbsent(
                            target.get("type").asString(), target.get("id").asString()));
        }
        return response;
    }
}

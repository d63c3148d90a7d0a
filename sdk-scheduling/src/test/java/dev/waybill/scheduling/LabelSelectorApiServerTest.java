package dev.waybill.scheduling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Tls;
import dev.waybill.testing.Needs;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Asks a real Kubernetes API server which labelled ConfigMaps each generated selector picks, and compares. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LabelSelectorApiServerTest {
    private final String namespace = "selectors-" + UUID.randomUUID();
    private final Map<String, Map<String, String>> objects = new TreeMap<>();
    private HttpClient http;

    @BeforeAll
    void createLabelledObjects() throws Exception {
        http = HttpClient.newBuilder()
                .sslContext(Tls.context(Files.readString(Path.of(Needs.service("WAYBILL_KUBE_CA")))))
                .build();
        create("", Map.of("name", namespace));
        RandomSelectors random = new RandomSelectors(1);
        for (int i = 10; i < 40; i++) {
            Map<String, String> labels = i == 10 ? Map.of() : random.labels();
            objects.put("object-" + i, labels);
            create("/" + namespace + "/configmaps", Map.of("name", "object-" + i, "labels", labels));
        }
    }

    @Test
    void acceptsAndMatchesTheSameText() throws Exception {
        RandomSelectors random = new RandomSelectors(2);
        int refused = 0;
        long partial = 0;
        for (int i = 0; i < 800; i++) {
            String text = i % 2 == 0 ? random.text() : random.damagedText();
            Optional<List<String>> expected = serverAnswer(withOneTrailingComma(text));
            assertThat(parse(text).map(this::matches)).as("'%s'", text).isEqualTo(expected);
            refused += expected.isEmpty() ? 1 : 0;
            partial += expected.filter(names -> !names.isEmpty() && names.size() < objects.size()).stream()
                    .count();
        }
        assertThat(refused).as("selectors refused").isGreaterThan(100);
        assertThat(partial).as("selectors that match some objects").isGreaterThan(100);
    }

    @Test
    void manifestSelectorsAndTheirCanonicalTextMatchTheSameObjects() throws Exception {
        RandomSelectors random = new RandomSelectors(3);
        for (int i = 0; i < 100; i++) {
            Map.Entry<Map<String, Object>, String> generated = random.structured();
            LabelSelector selector = LabelSelector.fromManifest(Value.of(generated.getKey()));
            assertThat(serverAnswer(generated.getValue()))
                    .as("%s", generated)
                    .contains(matches(selector))
                    .isEqualTo(serverAnswer(selector.toString()));
        }
    }

    /** Kubernetes 1.34 takes "(a,)" and "(a,,,)" but refuses "(a,,)". All three mean the same here. */
    private static String withOneTrailingComma(String text) {
        return text.replaceAll(",(\\s*,)+\\s*\\)", ",)");
    }

    private static Optional<LabelSelector> parse(String text) {
        try {
            return Optional.of(LabelSelector.parse(text));
        } catch (InvalidInputException refused) {
            return Optional.empty();
        }
    }

    private List<String> matches(LabelSelector selector) {
        return objects.keySet().stream()
                .filter(name -> selector.matches(objects.get(name)))
                .toList();
    }

    private Optional<List<String>> serverAnswer(String selector) throws Exception {
        HttpResponse<String> response =
                send(request("/" + namespace + "/configmaps?labelSelector=" + URLEncoder.encode(selector, UTF_8)));
        if (response.statusCode() == 400) {
            return Optional.empty();
        }
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Optional.of(Json.parse(response.body()).get("items").asList().stream()
                .map(item -> item.get("metadata.name").asString())
                .filter(objects::containsKey)
                .sorted()
                .toList());
    }

    private void create(String path, Map<String, Object> metadata) throws Exception {
        String body = Value.of(Map.of("metadata", metadata)).toJson();
        HttpResponse<String> response = send(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(201);
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(Needs.service("WAYBILL_KUBE_URL") + "/api/v1/namespaces" + path))
                .header("Authorization", "Bearer " + Needs.service("WAYBILL_KUBE_TOKEN"))
                .timeout(Duration.ofMinutes(1));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}

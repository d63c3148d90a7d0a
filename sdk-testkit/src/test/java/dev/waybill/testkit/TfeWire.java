package dev.waybill.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Talks to a {@link FakeTfe} in plain HTTP. JSON is written with single quotes. */
final class TfeWire {
    static final Clock STANDING = Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC);
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final FakeTfe fake;
    private final String token;

    TfeWire(FakeTfe fake) {
        this(fake, fake.token().reveal());
    }

    TfeWire(FakeTfe fake, String token) {
        this.fake = fake;
        this.token = token;
    }

    record Answer(HttpResponse<String> response) {
        int status() {
            return response.statusCode();
        }

        String text() {
            return response.body();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        Value json() {
            assertThat(status()).as(text()).isBetween(200, 299);
            return Json.parse(text());
        }

        String id() {
            return json().get("data.id").asString();
        }

        Value attribute(String path) {
            return json().get("data.attributes." + path);
        }

        List<String> each(String path) {
            return json().get("data").asList().stream()
                    .map(item -> String.valueOf(item.get(path).toJava()))
                    .toList();
        }

        void isRefused(int status, String words) {
            assertThat(status()).as(text()).isEqualTo(status);
            assertThat(text()).contains(words);
        }
    }

    static String attributes(String members) {
        return "{'data':{'attributes':{" + members + "}}}";
    }

    static String resource(String attributes, String relationships) {
        return "{'data':{'attributes':{" + attributes + "},'relationships':{" + relationships + "}}}";
    }

    static String to(String relationship, String id) {
        return "'" + relationship + "':{'data':{'id':'" + id + "'}}";
    }

    Answer get(String path) {
        return send("GET", path, "");
    }

    Answer post(String path, String json) {
        return send("POST", path, json);
    }

    Answer patch(String path, String json) {
        return send("PATCH", path, json);
    }

    Answer send(String method, String path, String json) {
        String url = path.startsWith("http")
                ? path
                : fake.address() + "/api/v2" + path.replace("[", "%5B").replace("]", "%5D");
        return exchange(HttpRequest.newBuilder(URI.create(url))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/vnd.api+json")
                .method(method, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"'))));
    }

    static Answer fetch(String url) {
        return exchange(HttpRequest.newBuilder(URI.create(url)));
    }

    static Answer upload(String url, byte[] bytes) {
        return exchange(HttpRequest.newBuilder(URI.create(url)).PUT(HttpRequest.BodyPublishers.ofByteArray(bytes)));
    }

    static Answer exchange(HttpRequest.Builder request) {
        try {
            return new Answer(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A workspace with a configuration. */
    String workspace(String name, Map<String, ?> attributes) {
        String id = fake.createWorkspace(name, attributes);
        fake.uploadConfiguration(id, FileSet.builder().add("main.tf", "").build());
        return id;
    }

    String run(String workspaceId, String attributes) {
        return post("/runs", resource(attributes, to("workspace", workspaceId))).id();
    }

    String status(String runId) {
        return get("/runs/" + runId).attribute("status").asString();
    }

    boolean can(String runId, String action) {
        return get("/runs/" + runId).attribute("actions.is-" + action).asBoolean();
    }

    Answer act(String runId, String action) {
        return post("/runs/" + runId + "/actions/" + action, "");
    }

    String log(String runId, String phase) {
        return fetch(get("/runs/" + runId + "?include=" + phase)
                        .json()
                        .get("included[0].attributes.log-read-url")
                        .asString())
                .text();
    }

    Map<String, Value> outputs(String workspaceId) {
        Map<String, Value> outputs = new TreeMap<>();
        get("/workspaces/" + workspaceId + "/current-state-version-outputs")
                .json()
                .get("data")
                .asList()
                .forEach(output ->
                        outputs.put(output.get("attributes.name").asString(), output.get("attributes.value")));
        return outputs;
    }

    void awaitStatus(String runId, String expected) throws InterruptedException {
        Instant deadline = Instant.now().plusSeconds(180);
        String status = status(runId);
        while (!status.equals(expected)
                && !Set.of("errored", "applied", "planned_and_finished", "discarded", "canceled")
                        .contains(status)
                && Instant.now().isBefore(deadline)) {
            Thread.sleep(30);
            status = status(runId);
        }
        assertThat(status).as(() -> log(runId, "plan") + log(runId, "apply")).isEqualTo(expected);
    }
}

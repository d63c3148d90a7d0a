package dev.waybill.examples.gitops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A private repository on the test Gitea, made for one test. */
final class GiteaSource implements BeforeEachCallback, AfterEachCallback {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String name = "gitops-" + UUID.randomUUID();
    private final Map<String, String> blobs = new HashMap<>();
    private Optional<String> path = Optional.empty();

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        Value created = call(
                "POST",
                "/user/repos",
                Map.of("name", name, "private", true, "auto_init", true, "default_branch", "main"));
        path = Optional.of(created.get("full_name").asString());
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        if (path.isPresent()) {
            call("DELETE", "/repos/" + path.get(), Map.of());
        }
    }

    /** With credentials. */
    String url() {
        return URI.create(Needs.service("WAYBILL_GIT_HTTP_URL"))
                .resolve("/" + path.orElseThrow() + ".git")
                .toString();
    }

    /** Returns the new commit's id. */
    String commit(String file, String text) throws Exception {
        Value reply = call(
                blobs.containsKey(file) ? "PUT" : "POST",
                "/repos/" + path.orElseThrow() + "/contents/" + file,
                Map.of("content", base64(text), "sha", blobs.getOrDefault(file, "")));
        blobs.put(file, reply.get("content.sha").asString());
        return reply.get("commit.sha").asString();
    }

    private Value call(String method, String resource, Map<String, ?> body) throws Exception {
        String login = Needs.service("WAYBILL_GIT_USER") + ":" + Needs.service("WAYBILL_GIT_PASSWORD");
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(URI.create(Needs.service("WAYBILL_GIT_API") + resource))
                        .headers("Authorization", "Basic " + base64(login), "Content-Type", "application/json")
                        .method(
                                method,
                                HttpRequest.BodyPublishers.ofString(
                                        Value.of(body).toJson()))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isLessThan(300);
        return response.body().isEmpty() ? Value.NULL : Json.parse(response.body());
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}

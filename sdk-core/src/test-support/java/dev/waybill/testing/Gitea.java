package dev.waybill.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A private repository with one commit, made on the test Gitea for one test or, in a static field, for a whole class. */
public final class Gitea implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final String name = "test-" + UUID.randomUUID();
    private final Map<String, String> blobs = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private String createdFor = "";

    @Override
    public void beforeAll(ExtensionContext context) {
        beforeEach(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        if (createdFor.isEmpty()) {
            call(
                    "POST",
                    "/user/repos",
                    Map.of("name", name, "private", true, "auto_init", true, "default_branch", "main"));
            createdFor = context.getUniqueId();
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (createdFor.equals(context.getUniqueId())) {
            call("DELETE", "/repos" + path(), Map.of());
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        afterEach(context);
    }

    public static String user() {
        return Needs.service("WAYBILL_GIT_USER");
    }

    public static Secret password() {
        return Secret.of(Needs.service("WAYBILL_GIT_PASSWORD"));
    }

    public static Secret sshKey() throws IOException {
        return Secret.of(Files.readString(Path.of(Needs.service("WAYBILL_GIT_SSH_KEY"))));
    }

    public static String knownHosts() throws IOException {
        return Files.readString(Path.of(Needs.service("WAYBILL_GIT_KNOWN_HOSTS")));
    }

    public String httpUrl() {
        return URI.create(Needs.service("WAYBILL_GIT_API"))
                .resolve(path() + ".git")
                .toString();
    }

    public URI urlWithCredentials() {
        return URI.create(
                httpUrl().replace("://", "://" + user() + ":" + password().reveal() + "@"));
    }

    public String sshUrl() {
        return URI.create(Needs.service("WAYBILL_GIT_SSH_URL"))
                .resolve(path() + ".git")
                .toString();
    }

    public String head() {
        return call("GET", "/repos" + path() + "/git/refs/heads/main", Map.of())
                .asList()
                .get(0)
                .get("object.sha")
                .asString();
    }

    /** The texts on the main branch, by path. */
    public Map<String, String> files() {
        Map<String, String> files = new HashMap<>();
        for (Value entry : call("GET", "/repos" + path() + "/git/trees/" + head() + "?recursive=true", Map.of())
                .get("tree")
                .asList()) {
            if (entry.get("type").asString().equals("blob")) {
                String file = entry.get("path").asString();
                String blob = entry.get("sha").asString();
                blobs.put(file, blob);
                files.put(file, texts.computeIfAbsent(blob, this::textOf));
            }
        }
        return files;
    }

    private String textOf(String blob) {
        Value reply = call("GET", "/repos" + path() + "/git/blobs/" + blob, Map.of());
        return new String(Base64.getDecoder().decode(reply.get("content").asString()), UTF_8);
    }

    /** Adds a file, or replaces one that this method added or {@link #files} saw, and returns the new commit's id. */
    public String commit(String file, String text) {
        String content = Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
        Value reply = call(
                blobs.containsKey(file) ? "PUT" : "POST",
                "/repos" + path() + "/contents/" + file,
                Map.of("content", content, "sha", blobs.getOrDefault(file, "")));
        blobs.put(file, reply.get("content.sha").asString());
        return reply.get("commit.sha").asString();
    }

    public void protectMain() {
        call("POST", "/repos" + path() + "/branch_protections", Map.of("rule_name", "main", "enable_push", false));
    }

    public Value pullRequest(int number) {
        return call("GET", "/repos" + path() + "/pulls/" + number, Map.of());
    }

    /** Merges a pull request, once Gitea has checked it. A conflict is an error. */
    public void merge(int number, String style) {
        for (int attempt = 0; ; attempt++) {
            pullRequest(number); // Reading it starts the check.
            try {
                call("POST", "/repos" + path() + "/pulls/" + number + "/merge", Map.of("Do", style));
                return;
            } catch (AssertionError refused) {
                // It counts the commits that a branch lacks only some time after a push.
                if (attempt == 500 || !refused.getMessage().matches("(?s).*(try again later|is behind).*")) {
                    throw refused;
                }
                LockSupport.parkNanos(200_000_000);
            }
        }
    }

    public void addDeployKey(String publicKey, boolean readOnly) {
        call(
                "POST",
                "/repos" + path() + "/keys",
                Map.of("title", "test-" + UUID.randomUUID(), "key", publicKey, "read_only", readOnly));
    }

    public Secret newToken(String scope) {
        Value token =
                call("POST", "/users/" + user() + "/tokens", Map.of("name", name + scope, "scopes", List.of(scope)));
        return Secret.of(token.get("sha1").asString());
    }

    public String path() {
        return "/" + user() + "/" + name;
    }

    public static Value call(String method, String path, Map<String, Object> body) {
        String pair = user() + ":" + password().reveal();
        HttpRequest request = HttpRequest.newBuilder(URI.create(Needs.service("WAYBILL_GIT_API") + path))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)))
                .header("Content-Type", "application/json")
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(
                                body.isEmpty() ? "" : Value.of(body).toJson()))
                .build();
        try {
            HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() >= 300) {
                throw new AssertionError("Gitea refused " + method + " " + path + ": " + response.body());
            }
            return response.body().isEmpty() ? Value.NULL : Json.parse(response.body());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError("Cannot reach Gitea", e);
        }
    }
}

package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.testkit.GitPullRequest;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The documented calls of GitHub or GitLab, on loopback, over a remote's own pull requests. */
final class ForgeStub implements AutoCloseable {
    /** The remote opens one pull request for a branch, so a second is from a copy that the stub shows by the same name. */
    private static final String COPY = "-copy";

    final List<String> calls = new CopyOnWriteArrayList<>();
    final Map<Integer, String> descriptions = new ConcurrentHashMap<>();
    final Map<Integer, String> titles = new ConcurrentHashMap<>();
    volatile String mergeStatus;
    volatile boolean losesNextCreation;
    volatile boolean doublesNextCreation;
    volatile boolean mergesInPlaceOfClosing;
    volatile boolean limitsNextCall;
    volatile boolean answeredNotModified;

    private final GitRemote remote;
    private final boolean github;
    private final HttpServer server;

    ForgeStub(Forge forge, GitRemote remote) throws IOException {
        this.remote = remote;
        github = forge.equals(Forge.GITHUB);
        mergeStatus = github ? "clean" : "mergeable";
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + (github ? "/api/v3" : "/api/v4"));
    }

    private void handle(HttpExchange call) throws IOException {
        try (call) {
            String root = github ? "/api/v3/repos/test/state/pulls" : "/api/v4/projects/test%2Fstate/merge_requests";
            String path = call.getRequestURI().getRawPath();
            String authorization = call.getRequestHeaders().getFirst("Authorization");
            String text = new String(call.getRequestBody().readAllBytes(), UTF_8);
            calls.add(call.getRequestMethod() + " " + path.replace(root, ""));
            if (!"Bearer s3cret".equals(authorization)) {
                reply(call, 401, Map.of("message", "Bad credentials " + authorization));
            } else if (!path.startsWith(root)
                    || (github && !"2022-11-28".equals(call.getRequestHeaders().getFirst("X-GitHub-Api-Version")))) {
                reply(call, 404, Map.of("message", "Not Found"));
            } else if (limitsNextCall) {
                limitsNextCall = false;
                call.getResponseHeaders().set("Retry-After", "90");
                reply(call, github ? 403 : 429, Map.of("message", "Slow down"));
            } else {
                route(call, path.substring(root.length()), text.isEmpty() ? Value.NULL : Json.parse(text));
            }
        }
    }

    private void route(HttpExchange call, String path, Value asked) throws IOException {
        String field = github ? "body" : "description";
        int number = path.isEmpty() ? 0 : Integer.parseInt(path.replaceAll("\\D", ""));
        String route = call.getRequestMethod() + path.replaceAll("\\d+", "N");
        if (route.equals("GET")) {
            List<String> query = List.of(call.getRequestURI().getQuery().split("&"));
            reply(
                    call,
                    200,
                    remote.pullRequests().stream()
                            .filter(pull -> query.contains((github ? "head=test:" : "source_branch=") + branchOf(pull)))
                            .filter(pull -> pull.isOpen() || query.contains("state=all"))
                            .map(pull -> json(pull.number()))
                            .toList());
        } else if (route.equals("POST")) {
            String branch = asked.get(github ? "head" : "source_branch").asString();
            number = open(branch, asked.get("title"), asked.get(field));
            if (doublesNextCreation) {
                doublesNextCreation = false;
                remote.setBranch(branch + COPY, branch);
                number = open(branch + COPY, asked.get("title"), asked.get(field));
            }
            if (!losesNextCreation) {
                reply(call, 201, json(number));
            }
            losesNextCreation = false;
        } else if (route.equals("GET/N")) {
            reply(call, 200, json(number).with(github ? "mergeable_state" : "detailed_merge_status", mergeStatus));
        } else if (route.equals(github ? "PATCH/N" : "PUT/N")) {
            descriptions.put(number, asked.find(field).map(Value::asString).orElse(descriptions.get(number)));
            titles.put(number, asked.find("title").map(Value::asString).orElse(titles.get(number)));
            if (asked.find(github ? "state" : "state_event")
                    .equals(Optional.of(Value.of(github ? "closed" : "close")))) {
                if (mergesInPlaceOfClosing) {
                    remote.mergePullRequest(number);
                } else {
                    remote.closePullRequest(number);
                }
            }
            reply(call, 200, json(number));
        } else if (route.equals("PUT/N/merge")
                && List.of("clean", "mergeable").contains(mergeStatus)
                && asked.get("sha").equals(json(number).get(github ? "head.sha" : "sha"))) {
            reply(call, 200, Map.of("sha", remote.squashPullRequest(number)));
        } else {
            reply(call, 405, Map.of("message", "Method Not Allowed"));
        }
    }

    private int open(String branch, Value title, Value description) {
        int number = remote.openPullRequest(branch, title.asString()).number();
        titles.put(number, title.asString());
        descriptions.put(number, description.asString());
        return number;
    }

    private static String branchOf(GitPullRequest pull) {
        return pull.branch().replace(COPY, "");
    }

    private Value json(int number) {
        GitPullRequest pull = remote.pullRequests().get(number - 1);
        String head = remote.head(pull.branch()).orElseThrow();
        Value shared = Value.emptyMap()
                .with("title", titles.get(number))
                .with(github ? "html_url" : "web_url", address() + "/page/" + number);
        return github
                ? shared.with("number", number)
                        .with("state", pull.isOpen() ? "open" : "closed")
                        .with("body", descriptions.get(number))
                        .with("head", Map.of("ref", branchOf(pull), "sha", head))
                        .with("merged_at", pull.commit().isPresent() ? "2025-01-01T00:00:00Z" : null)
                        .with("merge_commit_sha", pull.commit().orElse("7".repeat(40)))
                : shared.with("iid", number)
                        .with("state", pull.isOpen() ? "opened" : pull.commit().isPresent() ? "merged" : "closed")
                        .with("description", descriptions.get(number))
                        .with("sha", head)
                        .with("source_project_id", 3)
                        .with("target_project_id", 3)
                        .with("merge_commit_sha", null)
                        .with("squash_commit_sha", pull.commit().orElse(null));
    }

    private void reply(HttpExchange call, int status, Object json) throws IOException {
        String body = Value.of(json).toJson();
        String tag = '"' + Digests.sha256Hex(body) + '"';
        call.getResponseHeaders().set("ETag", tag);
        if (tag.equals(call.getRequestHeaders().getFirst("If-None-Match"))) {
            answeredNotModified = true;
            call.sendResponseHeaders(304, -1);
        } else {
            call.sendResponseHeaders(status, 0);
            call.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

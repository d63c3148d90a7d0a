package dev.waybill.pipeline;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Text;
import dev.waybill.core.internal.Tls;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * HTTPS to the API server as a pod sees it. Made for one operation, so that a rotated token is picked up, and so that
 * the JDK's client, which cannot be closed on Java 17, ends its daemon threads once it is collected.
 */
final class KubeApi {
    private static final int TIMEOUT_SECONDS = 30;

    private final String server;
    private final String token;
    private final HttpClient http;

    KubeApi(Map<String, String> environment, Path serviceAccountDir) {
        String host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
        String port = environment.getOrDefault("KUBERNETES_SERVICE_PORT", "");
        if (host.isEmpty() || port.isEmpty()) {
            throw new WaybillException(
                    "Cannot reach Kubernetes: KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT are"
                            + " not both set, so this is not a pod. To publish a status from elsewhere, give"
                            + " KratixSdk.builder() a statusPublisher");
        }
        server = "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        token = read(serviceAccountDir.resolve("token")).strip();
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(Tls.context(read(serviceAccountDir.resolve("ca.crt"))))
                .build();
    }

    record Reply(String request, int status, String body) {
        Value requireSuccess() {
            if (status / 100 == 2) {
                return Json.parse(body, request);
            }
            String remedy = switch (status) {
                case 401 -> "; check the pod's service account token";
                case 403 -> "; grant this in the pipeline's rbac in the Promise";
                case 404 -> "; check that the object and its kind exist";
                default -> "";
            };
            throw new WaybillException("Kubernetes answered " + status + " to " + request + ": " + words() + remedy);
        }

        private String words() {
            try {
                return Json.parse(body).get("message").asString();
            } catch (InvalidInputException notAStatusObject) {
                return Text.quote(body.strip());
            }
        }
    }

    Reply get(String path) {
        return send("GET", path, HttpRequest.BodyPublishers.noBody());
    }

    Reply mergePatch(String path, Value patch) {
        return send("PATCH", path, HttpRequest.BodyPublishers.ofString(patch.toJson()));
    }

    private Reply send(String method, String path, HttpRequest.BodyPublisher body) {
        String name = method + " " + path;
        // A request's own timeout would not cover the reply's body.
        Future<HttpResponse<String>> pending =
                http.sendAsync(request(method, path, body), HttpResponse.BodyHandlers.ofString());
        try {
            HttpResponse<String> response = pending.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
            // A refusal's words go into a message, and a proxy may have quoted the request in them.
            boolean quotable = response.statusCode() / 100 != 2 && !token.isEmpty();
            return new Reply(
                    name,
                    response.statusCode(),
                    quotable ? response.body().replace(token, "[secret]") : response.body());
        } catch (ExecutionException e) {
            throw new WaybillException(
                    "Cannot reach Kubernetes at " + server + " for " + name + ": " + e.getCause(), e);
        } catch (TimeoutException e) {
            throw new WaybillException(server + " did not answer " + name + " in " + TIMEOUT_SECONDS + " seconds", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WaybillException("Interrupted while waiting for Kubernetes to answer " + name, e);
        } finally {
            pending.cancel(true);
        }
    }

    private HttpRequest request(String method, String path, HttpRequest.BodyPublisher body) {
        try {
            return HttpRequest.newBuilder(URI.create(server + path))
                    .header("Authorization", "Bearer " + token)
                    .header("Accept", "application/json")
                    .header("Content-Type", "application/merge-patch+json")
                    .method(method, body)
                    .build();
        } catch (IllegalArgumentException e) {
            // Not kept as the cause: the JDK's message quotes a bad header, and so the token.
            throw new InvalidInputException(
                    "The address " + Text.quote(server) + " or the service account's token is malformed");
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        }
    }
}

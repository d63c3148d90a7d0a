package dev.waybill.kubernetes.internal.cluster;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes objects as {@link Value}s. Nothing is cached, so a decision never rests on a stale copy. */
public final class Cluster {
    private static final String AS_WAYBILL = "?fieldManager=waybill&fieldValidation=Ignore";

    private final KubernetesClient client;

    public Cluster(KubernetesClient client) {
        this.client = client;
    }

    /** Empty if the object, or its whole kind, does not exist. */
    public Optional<Value> find(ResourceType type, String namespace, String name) {
        return send(
                "GET", type.path(namespace, name), type.kind() + " " + name, null, HttpURLConnection.HTTP_NOT_FOUND);
    }

    /** The namespace's objects of a kind, whatever their labels; none if the kind does not exist. */
    public List<Value> list(ResourceType type, String namespace) {
        return items(type, type.path(namespace));
    }

    /** The objects of a kind in every namespace; none if the kind does not exist. */
    public List<Value> listEverywhere(ResourceType type) {
        return items(type, type.path());
    }

    /** The objects that a {@code labelSelector} or a {@code fieldSelector} picks, in one namespace or else in all. */
    public List<Value> list(ResourceType type, Optional<String> namespace, String parameter, String selector) {
        String path = namespace.map(type::path).orElseGet(type::path) + "?" + parameter + "="
                + URLEncoder.encode(selector, StandardCharsets.UTF_8);
        return items(type, path);
    }

    /** The metadata alone of the objects with these labels. It reads a few at a time, since each may be a megabyte. */
    public List<Value> listMetadata(ResourceType type, String namespace, String labelSelector) {
        String path = type.path(namespace) + "?limit=4&labelSelector="
                + URLEncoder.encode(labelSelector, StandardCharsets.UTF_8);
        List<Value> all = new ArrayList<>();
        String next = "";
        do {
            String page = path + "&continue=" + URLEncoder.encode(next, StandardCharsets.UTF_8);
            Value list = send("GET", page, type.kind() + "List ", null, HttpURLConnection.HTTP_NOT_FOUND)
                    .orElse(Value.emptyMap());
            list.find("items")
                    .map(Value::asList)
                    .orElse(List.of())
                    .forEach(item -> all.add(Value.emptyMap().with("metadata", item.get("metadata"))));
            next = list.find("metadata.continue").map(Value::asString).orElse("");
        } while (!next.isEmpty());
        return all;
    }

    /** Who the API server takes this client for. */
    public String userName() {
        Value review =
                Value.emptyMap().with("apiVersion", "authentication.k8s.io/v1").with("kind", "SelfSubjectReview");
        return send(
                        "POST",
                        "/apis/authentication.k8s.io/v1/selfsubjectreviews",
                        "SelfSubjectReview",
                        review,
                        HttpURLConnection.HTTP_NOT_FOUND)
                .orElseThrow(() ->
                        new WaybillException("The cluster has no SelfSubjectReview; use Kubernetes 1.28 or later"))
                .get("status.userInfo.username")
                .asString();
    }

    /** Empty if the name is taken. */
    public Optional<Value> create(ResourceType type, String namespace, Value object) {
        Value typed = object.with("apiVersion", type.apiVersion()).with("kind", type.kind());
        return send(
                "POST", type.path(namespace) + AS_WAYBILL, origin(type, typed), typed, HttpURLConnection.HTTP_CONFLICT);
    }

    /** Empty if the object has changed since it was read. */
    public Optional<Value> replace(ResourceType type, Value object) {
        return send(
                "PUT", path(type, object) + AS_WAYBILL, origin(type, object), object, HttpURLConnection.HTTP_CONFLICT);
    }

    /** Is like {@link #replace}, for the status. */
    public Optional<Value> replaceStatus(ResourceType type, Value object) {
        return send(
                "PUT",
                path(type, object) + "/status" + AS_WAYBILL,
                origin(type, object),
                object,
                HttpURLConnection.HTTP_CONFLICT);
    }

    /** Deletes this very object, and not a later one of its name. */
    public void delete(ResourceType type, Value object) {
        delete(type, object, Value.emptyMap());
    }

    /** The same for a kind such as Job, which by default leaves its pods behind. */
    public void deleteWithDependents(ResourceType type, Value object) {
        delete(type, object, Value.emptyMap().with("propagationPolicy", "Background"));
    }

    private void delete(ResourceType type, Value object, Value how) {
        Value options = how.with("preconditions.uid", object.get("metadata.uid"));
        send("DELETE", path(type, object), origin(type, object), options, HttpURLConnection.HTTP_NOT_FOUND);
    }

    /** A version of a kind that is served, and whether objects are stored in it. */
    public record Served(boolean isStored) {}

    /** Empty if the API server does not serve this version of the kind. Any account may ask. */
    public Optional<Served> discover(ResourceType type) {
        // Discovery names the stored version only by the first eight bytes of this digest.
        byte[] digest = HexFormat.of().parseHex(Digests.sha256Hex(type.apiVersion() + "/" + type.kind()), 0, 16);
        Value stored = Value.of(Base64.getEncoder().encodeToString(digest));
        return send("GET", "/apis/" + type.apiVersion(), "APIResourceList", null, HttpURLConnection.HTTP_NOT_FOUND)
                .stream()
                .flatMap(list -> list.get("resources").asList().stream())
                .filter(resource -> resource.get("name").asString().equals(type.plural()))
                .map(resource -> new Served(resource.find("storageVersionHash").equals(Optional.of(stored))))
                .findFirst();
    }

    public boolean mayList(String collection) {
        return send("GET", collection + "?limit=1", "List", null, HttpURLConnection.HTTP_FORBIDDEN)
                .isPresent();
    }

    /** Fails, with the remedy, unless the collection is there to be watched. */
    public void requireListable(ResourceType type, String collection, Optional<String> labelSelector) {
        String query = "?limit=1&labelSelector=" + URLEncoder.encode(labelSelector.orElse(""), StandardCharsets.UTF_8);
        if (send("GET", collection + query, type.kind(), null, HttpURLConnection.HTTP_NOT_FOUND)
                .isEmpty()) {
            throw new WaybillException("The cluster has no kind %s in %s; install its CustomResourceDefinition"
                    .formatted(type.kind(), type.apiVersion()));
        }
    }

    private List<Value> items(ResourceType type, String collection) {
        return send("GET", collection, type.kind() + "List ", null, HttpURLConnection.HTTP_NOT_FOUND)
                .map(list -> list.get("items").asList())
                .orElse(List.of());
    }

    private static String path(ResourceType type, Value object) {
        return type.path(
                object.get("metadata.namespace").asString(),
                object.get("metadata.name").asString());
    }

    private static String origin(ResourceType type, Value object) {
        return type.kind() + " "
                + object.find("metadata.name").map(Value::asString).orElse("");
    }

    /** Messages about the reply's fields call it {@code origin}. */
    private Optional<Value> send(String method, String path, String origin, @Nullable Value body, int emptyOn) {
        try {
            return Optional.of(Json.parse(client.raw(path, method, body == null ? null : body.toJson()), origin));
        } catch (KubernetesClientException e) {
            if (e.getCode() == emptyOn) {
                return Optional.empty();
            }
            String why = e.getStatus() == null
                    ? String.valueOf(e.getCause() == null ? e : e.getCause())
                    : e.getStatus().getMessage();
            throw new WaybillException(
                    "Kubernetes did not carry out %s %s: %s".formatted(method, path.replace(AS_WAYBILL, ""), why), e);
        }
    }
}

package dev.waybill.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.LabelSyntax;
import dev.waybill.core.internal.Text;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Reads objects from the API server of the pod that the pipeline runs in, with no Kubernetes client. The Promise's
 * {@code rbac} must allow each read. Thread-safe.
 *
 * <p>A namespace is empty for a kind that has none, or to list across all. Each call throws a {@link WaybillException}
 * outside a pod, on a refusal, or after 30 seconds with no answer.
 */
public final class Cluster {
    private final Map<String, String> environment;
    private final Path serviceAccountDir;

    Cluster(Map<String, String> environment, Path serviceAccountDir) {
        this.environment = environment;
        this.serviceAccountDir = serviceAccountDir;
    }

    /** One object, as in {@code read("v1", "configmaps", "default", "sizes")}; empty if it does not exist. */
    public Optional<Value> read(String apiVersion, String plural, String namespace, String name) {
        KubeApi.Reply reply = api().get(path(apiVersion, plural, namespace) + "/" + segment(name));
        return reply.status() == 404 ? Optional.empty() : Optional.of(reply.requireSuccess());
    }

    /** The objects of a kind that have all of these labels. */
    public List<Value> list(String apiVersion, String plural, String namespace, Map<String, String> labels) {
        LabelSyntax.check(labels);
        StringJoiner selector = new StringJoiner(",");
        labels.forEach((key, value) -> selector.add(key + "=" + value));
        String query = "?labelSelector=" + URLEncoder.encode(selector.toString(), UTF_8);
        Value list = api().get(path(apiVersion, plural, namespace) + query).requireSuccess();
        return list.find("items").map(Value::asList).orElse(List.of());
    }

    KubeApi api() {
        return new KubeApi(environment, serviceAccountDir);
    }

    static String path(String apiVersion, String plural, String namespace) {
        int slash = apiVersion.indexOf('/');
        return (slash < 0 ? "/api/" : "/apis/" + segment(apiVersion.substring(0, slash)) + "/")
                + segment(apiVersion.substring(slash + 1))
                + (namespace.isEmpty() ? "" : "/namespaces/" + segment(namespace))
                + "/" + segment(plural);
    }

    static String segment(String name) {
        if (name.isEmpty() || name.equals(".") || name.equals("..") || name.contains("/")) {
            throw new InvalidInputException(Text.quote(name) + " cannot name a Kubernetes object, namespace or kind");
        }
        return URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }
}

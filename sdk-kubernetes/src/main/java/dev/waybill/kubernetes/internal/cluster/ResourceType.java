package dev.waybill.kubernetes.internal.cluster;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.regex.Pattern;

/** A namespaced kind, as the API server's paths spell it. */
public record ResourceType(String apiVersion, String kind, String plural) {
    public static final ResourceType SECRET = new ResourceType("v1", "Secret", "secrets");
    public static final ResourceType CONFIG_MAP = new ResourceType("v1", "ConfigMap", "configmaps");
    public static final ResourceType DEPLOYMENT = new ResourceType("apps/v1", "Deployment", "deployments");
    public static final ResourceType EVENT = new ResourceType("v1", "Event", "events");

    private static final Pattern NAME = Pattern.compile("[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?");

    public static ResourceType of(Class<? extends Watched> type) {
        return new ResourceType(
                HasMetadata.getApiVersion(type), HasMetadata.getKind(type), HasMetadata.getPlural(type));
    }

    /** Whether an object can have this name. */
    public static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    /** The collection in every namespace. */
    public String path() {
        return root() + "/" + plural;
    }

    public String path(String namespace) {
        return root() + "/namespaces/" + checked("namespace", namespace) + "/" + plural;
    }

    String path(String namespace, String name) {
        return path(namespace) + "/" + checked(kind, name);
    }

    private String root() {
        return (apiVersion.contains("/") ? "/apis/" : "/api/") + apiVersion;
    }

    /** Names come from manifests, and one with a slash would lead out of its namespace. */
    private static String checked(String what, String name) {
        if (!isName(name)) {
            throw new InvalidInputException(
                    "%s is not the name of a %s; use at most 253 lower-case letters, digits, '-' and '.'"
                            .formatted(Text.quote(name), what));
        }
        return name;
    }
}

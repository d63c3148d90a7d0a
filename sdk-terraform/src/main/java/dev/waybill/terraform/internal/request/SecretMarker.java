package dev.waybill.terraform.internal.request;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.StoredFormat;
import java.util.Optional;

/** Which secret a variable stands for. It is kept in Git, as the variable's description, and never holds the secret. */
public record SecretMarker(String promise, String namespace, String request, String reference) {
    /** What every such description starts with. */
    public static final String LEAD = "Waybill secret ";

    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade Waybill.");

    /** Empty for an ordinary description. */
    public static Optional<SecretMarker> parse(String description) {
        if (!description.startsWith(LEAD + "{")) {
            return Optional.empty();
        }
        String where = "A secret variable's description";
        Value json = Json.parse(description.substring(LEAD.length()), where);
        FORMAT.require(where, json);
        return Optional.of(new SecretMarker(
                json.get("promise").asString(),
                json.get("namespace").asString(),
                json.get("request").asString(),
                json.get("reference").asString()));
    }

    public String description() {
        return LEAD
                + Value.emptyMap()
                        .with("version", FORMAT.newest())
                        .with("promise", promise)
                        .with("namespace", namespace)
                        .with("request", request)
                        .with("reference", reference)
                        .toJson();
    }
}

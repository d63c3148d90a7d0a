package dev.waybill.core.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads a Kubernetes Secret as the API server would. A refusal names the field and never its content. */
public final class KubernetesSecret {
    private KubernetesSecret() {}

    /** The entries of {@code data}, and over them those of {@code stringData}. */
    public static Map<String, Secret> entries(Value secret) {
        Map<String, Secret> entries = new LinkedHashMap<>();
        secret.find("data").ifPresent(data -> data.asMap().forEach((key, text) -> entries.put(key, decode(text))));
        secret.find("stringData")
                .ifPresent(data -> data.asStringMap().forEach((key, text) -> entries.put(key, Secret.of(text))));
        return entries;
    }

    /** One base64 field, which may be wrapped over several lines. */
    public static Secret decode(Value base64) {
        try {
            return Secret.of(
                    new String(Base64.getDecoder().decode(base64.asString().replaceAll("[\r\n]", "")), UTF_8));
        } catch (IllegalArgumentException quotesTheSecret) {
            throw base64.invalid("must be base64; plain text goes in a Secret's stringData");
        }
    }
}

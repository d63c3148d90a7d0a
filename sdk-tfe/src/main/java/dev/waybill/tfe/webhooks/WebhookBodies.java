package dev.waybill.tfe.webhooks;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Checks and parses the body of a webhook, which is signed with HMAC-SHA512 in hex. */
final class WebhookBodies {
    private static final String ALGORITHM = "HmacSHA512";

    private WebhookBodies() {}

    static void verify(byte[] body, String header, @Nullable String signature, Secret key) {
        if (key.reveal().isEmpty()) {
            throw new InvalidInputException(
                    "The key for " + header + " is empty, so anyone could sign. Set one on both sides.");
        }
        if (signature == null || signature.isBlank()) {
            throw new InvalidSignatureException(
                    "The webhook has no " + header + ". The server signs only if it has been given a key.");
        }
        // Secrets are compared in constant time.
        if (!sign(body, key).equals(Secret.of(signature.strip().toLowerCase(Locale.ROOT)))) {
            throw new InvalidSignatureException("The webhook's " + header
                    + " does not match. Check the key, and pass the body's bytes exactly as they came.");
        }
    }

    /** Refuses what is not a webhook, and a version that may mean something else by the same keys. */
    static Value parse(byte[] body, String name, int newestVersion) {
        Value payload = Json.parse(body, name);
        int version = version(payload);
        if (version > newestVersion) {
            throw payload.invalid("has payload_version " + version + ", and this release reads up to " + newestVersion
                    + ". Upgrade Waybill.");
        }
        return payload;
    }

    /** The version comes as a number or as a string. */
    private static int version(Value payload) {
        Value version = payload.get("payload_version");
        return version.isString() && version.asString().matches("\\d{1,9}")
                ? Integer.parseInt(version.asString())
                : version.asInt();
    }

    private static Secret sign(byte[] body, Secret key) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key.reveal().getBytes(StandardCharsets.UTF_8), ALGORITHM));
            return Secret.of(HexFormat.of().formatHex(mac.doFinal(body)));
        } catch (GeneralSecurityException missing) {
            throw new WaybillException(
                    "This JVM cannot compute " + ALGORITHM + ". Check its security providers.", missing);
        }
    }
}

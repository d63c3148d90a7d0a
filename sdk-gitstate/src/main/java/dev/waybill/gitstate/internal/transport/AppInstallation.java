package dev.waybill.gitstate.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.time.Clock;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One installation of a GitHub App. Two that differ only in their clocks are equal, and so share a token. */
public record AppInstallation(String appId, URI tokenAddress, PrivateKey privateKey, Clock clock)
        implements Credentials {
    private static final int CLOCK_DRIFT_SECONDS = 60;

    // GitHub refuses an expiry over ten minutes ahead of its own clock, which may be behind ours.
    private static final int ASSERTION_SECONDS = 10 * 60 - CLOCK_DRIFT_SECONDS;

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AppInstallation app
                && appId.equals(app.appId)
                && tokenAddress.equals(app.tokenAddress)
                && privateKey.equals(app.privateKey);
    }

    @Override
    public int hashCode() {
        return Objects.hash(appId, tokenAddress);
    }

    @Override
    public String toString() {
        return "GitHub App " + appId;
    }

    /** A JSON Web Token that proves possession of the private key for the next few minutes. */
    Secret assertion() throws GeneralSecurityException {
        long now = clock.instant().getEpochSecond();
        Value claims = Value.of(Map.of("iss", appId, "iat", now - CLOCK_DRIFT_SECONDS, "exp", now + ASSERTION_SECONDS));
        String signed = encode("{\"alg\":\"RS256\",\"typ\":\"JWT\"}".getBytes(UTF_8)) + "."
                + encode(claims.toJson().getBytes(UTF_8));
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(privateKey);
        signature.update(signed.getBytes(UTF_8));
        return Secret.of(signed + "." + encode(signature.sign()));
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}

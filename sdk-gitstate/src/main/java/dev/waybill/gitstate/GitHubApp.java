package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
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

/** One installation of a GitHub App, for {@link GitCredentials#gitHubApp}. Immutable. */
public final class GitHubApp {
    private static final int CLOCK_DRIFT_SECONDS = 60;

    // GitHub refuses an expiry over ten minutes ahead of its own clock, which may be behind ours.
    private static final int ASSERTION_SECONDS = 10 * 60 - CLOCK_DRIFT_SECONDS;

    private final String appId;
    private final URI tokenAddress;
    private final PrivateKey privateKey;
    private final Clock clock;

    private GitHubApp(String appId, URI tokenAddress, PrivateKey privateKey, Clock clock) {
        this.appId = appId;
        this.tokenAddress = tokenAddress;
        this.privateKey = privateKey;
        this.clock = clock;
    }

    /** Starts an app. Its id, its installation's id and its private key are required. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GitHubApp app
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

    URI tokenAddress() {
        return tokenAddress;
    }

    Clock clock() {
        return clock;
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

    /** Collects the settings of a {@link GitHubApp}. Each setter refuses a bad value at once. */
    public static final class Builder {
        private @Nullable String appId;
        private @Nullable String installationId;
        private @Nullable PrivateKey privateKey;
        private URI apiAddress = URI.create("https://api.github.com");
        private Clock clock = Clock.systemUTC();

        private Builder() {}

        /** The app's numeric id, or its client id. */
        public Builder appId(String appId) {
            this.appId = matching(appId, "[A-Za-z0-9._-]+", "app id", "the app's id or client id");
            return this;
        }

        /** The number at the end of the address of the installation's settings page. */
        public Builder installationId(String installationId) {
            this.installationId = matching(installationId, "[0-9]+", "installation id", "a number");
            return this;
        }

        /** The app's RSA key as PEM text: PKCS#1, as GitHub issues it, or PKCS#8. */
        public Builder privateKey(Secret pem) {
            this.privateKey = RsaKeys.read(pem);
            return this;
        }

        /** The API's root: {@code https://api.github.com} by default, {@code https://HOST/api/v3} for Enterprise Server. */
        public Builder apiAddress(URI apiAddress) {
            if (!("https".equals(apiAddress.getScheme()) || "http".equals(apiAddress.getScheme()))
                    || apiAddress.getHost() == null
                    || apiAddress.getRawUserInfo() != null
                    || apiAddress.getRawQuery() != null
                    || apiAddress.getRawFragment() != null) {
                throw new InvalidInputException(
                        "The GitHub API address must look like https://HOST/api/v3, with no user or query.");
            }
            this.apiAddress = apiAddress;
            return this;
        }

        /** The clock that dates requests and decides when a token is due for replacement. The system's by default. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /** Makes the app without contacting GitHub. */
        public GitHubApp build() {
            if (appId == null || installationId == null || privateKey == null) {
                String missing = appId == null ? "appId" : installationId == null ? "installationId" : "privateKey";
                throw new InvalidInputException("The GitHub App has no " + missing + ". Set it on the builder.");
            }
            String root = apiAddress.toString().replaceFirst("/+$", "");
            return new GitHubApp(
                    appId,
                    URI.create(root + "/app/installations/" + installationId + "/access_tokens"),
                    privateKey,
                    clock);
        }

        private static String matching(String text, String pattern, String name, String expected) {
            String cleaned = PastedText.clean(text);
            if (!cleaned.matches(pattern)) {
                throw new InvalidInputException("The GitHub App's " + name + " must be " + expected + ".");
            }
            return cleaned;
        }
    }
}

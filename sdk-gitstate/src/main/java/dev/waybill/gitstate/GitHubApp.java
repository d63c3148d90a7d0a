package dev.waybill.gitstate;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.gitstate.internal.transport.AppInstallation;
import dev.waybill.gitstate.internal.transport.HttpAddresses;
import dev.waybill.gitstate.internal.transport.PastedText;
import dev.waybill.gitstate.internal.transport.RsaKeys;
import java.net.URI;
import java.security.PrivateKey;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** One installation of a GitHub App, for {@link GitCredentials#gitHubApp}. Immutable. */
public final class GitHubApp {
    private final AppInstallation installation;

    private GitHubApp(AppInstallation installation) {
        this.installation = installation;
    }

    /** Starts an app. Its id, its installation's id and its private key are required. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GitHubApp app && installation.equals(app.installation);
    }

    @Override
    public int hashCode() {
        return installation.hashCode();
    }

    @Override
    public String toString() {
        return installation.toString();
    }

    AppInstallation installation() {
        return installation;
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
            if (!HttpAddresses.isBase(apiAddress)) {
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
            URI tokens = URI.create(root + "/app/installations/" + installationId + "/access_tokens");
            return new GitHubApp(new AppInstallation(appId, tokens, privateKey, clock));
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

package dev.waybill.gitstate;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Tls;
import dev.waybill.gitstate.internal.transport.Access;
import dev.waybill.gitstate.internal.transport.Credentials;
import dev.waybill.gitstate.internal.transport.InstallationTokens;
import dev.waybill.gitstate.internal.transport.PastedText;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a Git server: who we are, whom we trust, and how long we wait.
 *
 * <pre>{@code
 * GitAccess access = GitAccess.builder().credentials(GitCredentials.token(token)).build();
 * }</pre>
 *
 * <p>Certificates and host keys are always verified. Nothing is taken from {@code ~/.ssh}, an SSH agent or a credential
 * helper. Immutable and thread-safe; stores and sources that share one also share its GitHub App token.
 */
public final class GitAccess {
    private final Access settings;

    private GitAccess(Builder builder) {
        settings = new Access(
                builder.credentials,
                builder.sockets,
                builder.knownHosts,
                builder.timeout,
                new InstallationTokens(),
                builder.trust);
    }

    /** No credentials beyond any in the URL, the JVM's trusted authorities, and the default timeout. */
    public static GitAccess anonymous() {
        return builder().build();
    }

    /** Starts from the settings of {@link #anonymous()}. */
    public static Builder builder() {
        return new Builder();
    }

    /** The longest silence from the server that an operation tolerates. */
    public Duration timeout() {
        return settings.timeout();
    }

    /** A builder that starts from these settings. */
    public Builder toBuilder() {
        Builder builder = new Builder();
        builder.credentials = settings.credentials();
        builder.sockets = settings.sockets();
        builder.trust = settings.trust();
        builder.knownHosts = settings.knownHosts();
        builder.timeout = settings.timeout();
        return builder;
    }

    Access settings() {
        return settings;
    }

    /** Collects the settings of a {@link GitAccess}. Each setter refuses a bad value at once. */
    public static final class Builder {
        private static final Duration MAX_TIMEOUT = Duration.ofDays(1);

        private @Nullable Supplier<Credentials> credentials;
        private @Nullable SSLSocketFactory sockets;
        private @Nullable SSLContext trust;
        private String knownHosts = "";
        private Duration timeout = Duration.ofSeconds(60);

        private Builder() {}

        /** Credentials that never change. They take the place of any in the URL. */
        public Builder credentials(GitCredentials credentials) {
            Objects.requireNonNull(credentials, "credentials");
            return credentials(() -> credentials);
        }

        /**
         * Credentials that rotate. The supplier is asked before each fetch and push, from any thread, so it should be
         * quick and thread-safe. If it throws, the operation fails.
         */
        public Builder credentials(Supplier<GitCredentials> supplier) {
            Objects.requireNonNull(supplier, "supplier");
            this.credentials = () ->
                    Objects.requireNonNull(supplier.get(), "it returned null").kind();
            return this;
        }

        /** PEM certificates of the only authorities to trust for HTTPS, on the Git server and on its API. */
        public Builder caCertificates(String pem) {
            this.trust = Tls.context(PastedText.clean(pem));
            this.sockets = trust.getSocketFactory();
            return this;
        }

        /** The SSH servers to trust, as the text of a {@code known_hosts} file. SSH is refused without it. */
        public Builder knownHosts(String text) {
            this.knownHosts = PastedText.clean(text);
            return this;
        }

        /**
         * The longest silence to tolerate while connecting, sending or receiving: 60 seconds by default, at most a day.
         * A transfer that keeps moving may take longer.
         */
        public Builder timeout(Duration timeout) {
            if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.compareTo(MAX_TIMEOUT) > 0) {
                throw new InvalidInputException(
                        "The Git timeout " + timeout + " is out of range. Choose from a millisecond to a day.");
            }
            this.timeout = timeout;
            return this;
        }

        /** Makes the settings without contacting anything. */
        public GitAccess build() {
            return new GitAccess(this);
        }
    }
}

package dev.waybill.gitstate.internal.transport;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.gitstate.GitException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Who we are to a server, whom we trust, and the longest silence to tolerate.
 *
 * @param sockets always the same object, because the JDK reuses a connection only for the factory that made it
 * @param trust what {@code sockets} was made from
 */
public record Access(
        @Nullable Supplier<Credentials> credentials,
        @Nullable SSLSocketFactory sockets,
        String knownHosts,
        Duration timeout,
        InstallationTokens tokens,
        @Nullable SSLContext trust) {
    public Optional<Credentials> currentCredentials() {
        try {
            return Optional.ofNullable(credentials).map(Supplier::get);
        } catch (RuntimeException e) {
            throw API.gitException(
                    GitException.Reason.CONFIGURATION, "The supplier of Git credentials failed: " + e.getMessage(), e);
        }
    }
}

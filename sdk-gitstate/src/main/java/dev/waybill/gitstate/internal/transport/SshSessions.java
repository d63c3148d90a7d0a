package dev.waybill.gitstate.internal.transport;

import static dev.waybill.gitstate.internal.Accessor.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Secret;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.GitException.Reason;
import dev.waybill.gitstate.internal.transport.Credentials.SshKey;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.List;
import java.util.Map;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.eclipse.jgit.errors.TransportException;
import org.eclipse.jgit.transport.CredentialsProvider;
import org.eclipse.jgit.transport.RemoteSession;
import org.eclipse.jgit.transport.RemoteSession2;
import org.eclipse.jgit.transport.SshSessionFactory;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.transport.sshd.SshdSession;
import org.eclipse.jgit.transport.sshd.SshdSessionFactory;
import org.eclipse.jgit.transport.sshd.SshdSessionFactoryBuilder;
import org.eclipse.jgit.util.FS;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one SSH session to a server and runs each Git command on a channel of it, which saves a key exchange every
 * time. This class and {@link KnownHosts} alone touch the optional SSH jars. Thread-safe.
 */
final class SshSessions implements AutoCloseable {
    private final GitUrl url;
    private final Access access;
    private @Nullable Login login;

    SshSessions(GitUrl url, Access access) {
        this.url = url;
        this.access = access;
    }

    /** What JGit needs to run commands as the holder of this key. */
    SshSessionFactory using(SshKey key) {
        return new Channels(key, new KnownHosts(access.knownHosts()));
    }

    @Override
    public synchronized void close() {
        if (login != null) {
            boolean interrupted = Thread.currentThread().isInterrupted();
            login.session().disconnect();
            login.factory().close();
            login = null;
            // The SSH library swallows an interrupt while it waits for the session to end.
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized Process exec(Channels channels, String command, Map<String, String> environment)
            throws IOException {
        if (login != null && login.key().equals(channels.key)) {
            try {
                return start(login, command, environment);
            } catch (IOException | IllegalStateException e) {
                if (Failures.isInterruption(e)) {
                    throw e;
                }
                // Servers end idle sessions. The command has had no input yet, so starting it again is safe.
            }
        }
        close();
        login = logIn(channels.key, channels.knownHosts);
        return start(login, command, environment);
    }

    private Process start(Login login, String command, Map<String, String> environment) throws IOException {
        Process started = Watchdog.interrupting(access.timeout())
                .guard(() -> login.session().exec(command, environment, 0));
        return new GuardedCommand(started, access.timeout());
    }

    private Login logIn(SshKey key, KnownHosts knownHosts) throws TransportException {
        Iterable<KeyPair> identities = read(key);
        // The builder insists on directories, though with these settings it reads nothing from them.
        File unused = new File("waybill-unused");
        SshdSessionFactory factory = new SshdSessionFactoryBuilder()
                .setHomeDirectory(unused)
                .setSshDirectory(unused)
                .setConfigStoreFactory((home, file, user) -> null)
                .setConnectorFactory(null)
                .setPreferredAuthentications("publickey")
                .setDefaultIdentities(directory -> List.of())
                .setDefaultKeysProvider(directory -> identities)
                .setServerKeyDatabase((home, directory) -> knownHosts)
                .build(null);
        try {
            // JGit's timeout covers the TCP connection only, and would leave the handshake two minutes.
            Watchdog watchdog = Watchdog.interrupting(access.timeout());
            int millis = (int) access.timeout().toMillis();
            return new Login(
                    key, factory, watchdog.guard(() -> factory.getSession(url.uri(), null, FS.DETECTED, millis)));
        } catch (IOException e) {
            factory.close();
            throw new TransportException(url.uri(), "login failed", explain(e, knownHosts));
        }
    }

    private Exception explain(IOException failure, KnownHosts knownHosts) {
        String refusal = knownHosts.refusal();
        if (refusal != null) {
            return failure(Reason.HOST_KEY, refusal, failure);
        }
        if (failure.getCause() instanceof SshException ssh
                && ssh.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE) {
            return failure(
                    Reason.AUTHENTICATION,
                    "the server did not accept the SSH key (" + ssh.getMessage()
                            + "). Register its public half there, and check the URL's user.",
                    failure);
        }
        return failure;
    }

    private Iterable<KeyPair> read(SshKey key) {
        Secret passphrase = key.passphrase();
        try {
            Iterable<KeyPair> identities = SecurityUtils.loadKeyPairIdentities(
                    null,
                    NamedResource.ofName("the SSH key"),
                    new ByteArrayInputStream(
                            PastedText.clean(key.text().reveal()).getBytes(UTF_8)),
                    passphrase == null ? null : FilePasswordProvider.of(passphrase.reveal()));
            if (identities != null && identities.iterator().hasNext()) {
                return identities;
            }
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            // The cause is left out because its message may quote the key.
        }
        String ed25519 = SecurityUtils.isEDDSACurveSupported()
                ? ""
                : " An Ed25519 key needs the dependency org.bouncycastle:bcprov-jdk18on, which is missing.";
        throw failure(
                Reason.CONFIGURATION,
                "the SSH private key is unreadable. Give the whole text of the private key file, and its passphrase if it has one."
                        + ed25519,
                null);
    }

    private GitException failure(Reason reason, String problem, @Nullable Exception cause) {
        return API.gitException(reason, "Cannot connect to " + url + ": " + problem, cause);
    }

    private record Login(SshKey key, SshdSessionFactory factory, SshdSession session) {}

    private final class Channels extends SshSessionFactory implements RemoteSession2 {
        private final SshKey key;
        private final KnownHosts knownHosts;

        Channels(SshKey key, KnownHosts knownHosts) {
            this.key = key;
            this.knownHosts = knownHosts;
        }

        @Override
        public RemoteSession getSession(URIish uri, CredentialsProvider provider, FS fs, int millis) {
            return this;
        }

        @Override
        public String getType() {
            return "waybill";
        }

        @Override
        public Process exec(String command, int seconds) throws IOException {
            return exec(command, Map.of(), seconds);
        }

        @Override
        public Process exec(String command, Map<String, String> environment, int seconds) throws IOException {
            return SshSessions.this.exec(this, command, environment);
        }

        /** The session stays open for the next transport. */
        @Override
        public void disconnect() {}
    }
}

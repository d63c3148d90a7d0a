package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.gitstate.GitException.Reason;
import dev.waybill.testing.Gitea;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GiteaSshTest {
    @RegisterExtension
    static final Gitea gitea = new Gitea();

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({"rsa, PEM, ''", "ecdsa, RFC4716, ''", "ed25519, RFC4716, open sesame"})
    void eachKeyTypePushesEvenAsWindowsSavesIt(String type, String format, String passphrase) throws Exception {
        Key key = newKey(type, format, passphrase);
        gitea.addDeployKey(key.publicHalf(), false);
        Secret saved = Secret.of("\uFEFF" + key.privateHalf().reveal().replace("\n", "\r\n"));
        GitAccess access = GitAccess.builder()
                .credentials(
                        passphrase.isEmpty()
                                ? GitCredentials.sshKey(saved)
                                : GitCredentials.sshKey(saved, Secret.of(passphrase)))
                .knownHosts("\uFEFF# ours\r\n\r\nnot a line\r\n"
                        + Gitea.knownHosts().replace("\n", "\r\n"))
                .build();

        try (RemoteClient client = new RemoteClient(gitea.sshUrl(), access)) {
            client.fetch();
            assertThat(client.push()).isEqualTo(gitea.head());
        }
    }

    @Test
    void oneSessionServesManyOperationsAndIsReplacedWhenLost() throws IOException {
        try (LoopbackRelay relay = new LoopbackRelay(gitea.sshUrl(), ServerSocketFactory.getDefault())) {
            GitAccess access = through(relay).build();
            try (RemoteClient client = new RemoteClient(relay.url("ssh://git@127.0.0.1"), access)) {
                client.fetch();
                client.push();
                assertThat(relay.connections()).isEqualTo(1);

                relay.dropConnections();

                assertThat(client.fetch()).isEqualTo(gitea.head());
                assertThat(relay.connections()).isEqualTo(2);
            }
        }
    }

    @Test
    void interruptionEndsAWaitOnASessionThatHasGoneSilent() throws Exception {
        try (LoopbackRelay relay = new LoopbackRelay(gitea.sshUrl(), ServerSocketFactory.getDefault());
                RemoteClient client = new RemoteClient(
                        relay.url("ssh://git@127.0.0.1"),
                        through(relay).timeout(Duration.ofHours(1)).build())) {
            client.fetch();
            CompletableFuture<Void> firstLoss = relay.goSilent();
            CompletableFuture<String> outcome = new CompletableFuture<>();
            Thread pusher =
                    new Thread(() -> outcome.complete(client.pushFailure().reason() + " " + Thread.interrupted()));
            pusher.start();
            firstLoss.get();

            pusher.interrupt();

            assertThat(outcome.get()).isEqualTo("interrupted true");
        }
    }

    @Test
    void aSourceLeavesNoThreadBehindWhetherItSucceedsOrFails() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();

        assertThat(GitSource.parse(gitea.sshUrl(), GiteaAccess.bySsh().build()).revision())
                .contains(gitea.head());
        assertHostRefused("", "is unknown");

        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!before.contains(thread) && thread.getName().matches("sshd-.*|JGit-.*|waybill-.*")) {
                thread.join(Duration.ofMinutes(1).toMillis());
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
    }

    @Test
    void aRotatedKeyReplacesTheSession() throws Exception {
        Key reader = newKey("ed25519", "RFC4716", "");
        gitea.addDeployKey(reader.publicHalf(), true);
        AtomicReference<Secret> key = new AtomicReference<>(reader.privateHalf());
        GitAccess access = GiteaAccess.bySsh()
                .credentials(() -> GitCredentials.sshKey(key.get()))
                .build();
        try (RemoteClient client = new RemoteClient(gitea.sshUrl(), access)) {
            client.fetch();
            GitException denied = client.pushFailure();
            assertThat(denied.reason()).as(denied.getMessage()).isEqualTo(Reason.PERMISSION_DENIED);

            key.set(Gitea.sshKey());
            assertThat(client.push()).isEqualTo(gitea.head());
        }
    }

    @Test
    void onlyTheListedHostKeyIsTrusted() throws Exception {
        String line = Gitea.knownHosts().strip();
        String host = line.substring(0, line.indexOf(' '));

        assertHostRefused("", "is unknown");
        assertHostRefused(line.replace(host, "127.0.0.1"), "is unknown");
        assertHostRefused(host + " " + newKey("ed25519", "RFC4716", "").publicHalf(), "differs from the known one");
        assertHostRefused(line + "\n@revoked " + line.replace(host, "*"), "revoked");
        assertHostRefused("@cert-authority " + line, "Lines [1]");

        Path hashed = Files.writeString(scratch.resolve("known_hosts"), line + "\n");
        keygen("-H", "-f", hashed.toString());
        GitSource source = GitSource.parse(
                gitea.sshUrl(),
                GiteaAccess.bySsh().knownHosts(Files.readString(hashed)).build());
        assertThat(source.checkOut(Source.Target.of(Files.createDirectory(scratch.resolve("checkout")))))
                .isEqualTo(gitea.head());
    }

    @Test
    void aKeyThatIsUnknownUnreadableOrMisplacedIsExplained() throws Exception {
        Key unknown = newKey("ecdsa", "PEM", "");
        Key locked = newKey("ed25519", "RFC4716", "open sesame");

        assertFails(
                gitea.sshUrl(), GitCredentials.sshKey(unknown.privateHalf()), Reason.AUTHENTICATION, "did not accept");
        assertFails(
                gitea.sshUrl(),
                GitCredentials.sshKey(Secret.of(unknown.publicHalf())),
                Reason.CONFIGURATION,
                "unreadable");
        assertFails(gitea.sshUrl(), GitCredentials.sshKey(locked.privateHalf()), Reason.CONFIGURATION, "passphrase");
        assertFails(gitea.sshUrl(), GitCredentials.token(Secret.of("t")), Reason.CONFIGURATION, "SSH needs");
        assertFails(gitea.httpUrl(), GitCredentials.sshKey(unknown.privateHalf()), Reason.CONFIGURATION, "over HTTP");
    }

    private static GitAccess.Builder through(LoopbackRelay relay) throws IOException {
        return GiteaAccess.bySsh().knownHosts(Gitea.knownHosts().replaceFirst("]:\\d+", "]:" + relay.port()));
    }

    private void assertFails(String url, GitCredentials credentials, Reason reason, String words) throws IOException {
        GitException failure = RemoteClient.fetchFailure(
                url, GiteaAccess.bySsh().credentials(credentials).build());
        assertThat(failure).hasMessageContaining(words);
        assertThat(failure.reason()).isEqualTo(reason);
    }

    private void assertHostRefused(String knownHosts, String words) throws IOException {
        GitException failure = RemoteClient.fetchFailure(
                gitea.sshUrl(), GiteaAccess.bySsh().knownHosts(knownHosts).build());
        assertThat(failure).hasMessageContainingAll(words, "SHA256:");
        assertThat(failure.reason()).isEqualTo(Reason.HOST_KEY);
    }

    private Key newKey(String type, String format, String passphrase) throws Exception {
        Path file = Files.createTempDirectory(scratch, "key").resolve("id");
        keygen("-q", "-t", type, "-m", format, "-N", passphrase, "-C", "test", "-f", file.toString());
        return new Key(
                Secret.of(Files.readString(file)),
                Files.readString(file.resolveSibling("id.pub")).strip());
    }

    private static void keygen(String... arguments) throws Exception {
        List<String> command =
                new ArrayList<>(List.of(Needs.program("ssh-keygen").toString()));
        command.addAll(List.of(arguments));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }

    private record Key(Secret privateHalf, String publicHalf) {}
}

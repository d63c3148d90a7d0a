package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.gitstate.GitException.Reason;
import dev.waybill.testing.Gitea;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real store against a real server: what its caller sees of each failure, and which ones it tries again. */
class StoreFailureKindsTest {
    @RegisterExtension
    final Gitea gitea = new Gitea();

    private final List<Duration> pauses = new CopyOnWriteArrayList<>();
    private final AtomicInteger connections = new AtomicInteger();

    @Test
    void theRightSecretLetsAManifestsStoreInOverHttpAndSsh() throws IOException {
        Map<String, Secret> basic = Map.of("username", Secret.of(Gitea.user()), "password", Gitea.password());
        Map<String, Secret> ssh = Map.of("sshPrivateKey", Gitea.sshKey(), "knownHosts", Secret.of(Gitea.knownHosts()));
        try (GitStateStore overHttp = manifest(gitea.httpUrl(), "basicAuth")
                        .storeBuilder(basic)
                        .build();
                GitStateStore overSsh =
                        manifest(gitea.sshUrl(), "ssh").storeBuilder(ssh).build()) {
            assertThat(overHttp.head()).contains(gitea.head());
            assertThat(overSsh.head()).contains(gitea.head());
        }
    }

    @Test
    void wrongOrAbsentCredentials() {
        GitAccess wrong = GitAccess.builder()
                .credentials(GitCredentials.basic(Gitea.user(), Secret.of("hunter2")))
                .build();

        assertThat(permanent(gitea.httpUrl(), wrong, Reason.AUTHENTICATION)).hasMessageNotContaining("hunter2");
        assertThat(connections).hasValue(1);
        permanent(gitea.httpUrl(), GitAccess.anonymous(), Reason.AUTHENTICATION);
    }

    @Test
    void unknownHostKey() throws IOException {
        permanent(gitea.sshUrl(), GiteaAccess.bySsh().knownHosts("").build(), Reason.HOST_KEY);

        assertThat(connections).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void protectedBranch(boolean ssh) throws IOException {
        gitea.protectMain();
        String before = gitea.head();

        assertThat(permanent(url(ssh), access(ssh), Reason.PUSH_REJECTED)).hasMessageContaining("protected branch");
        assertThat(gitea.head()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void missingRepository(boolean ssh) throws IOException {
        permanent(url(ssh).replace(".git", "-absent.git"), access(ssh), Reason.REPOSITORY_NOT_FOUND);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSilentServerTimesOutAndIsTriedAgain(boolean ssh) throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            String url = (ssh ? "ssh://git@" : "http://") + "127.0.0.1:" + silent.getLocalPort() + "/state.git";

            GitException failure = failure(
                    url, access(ssh).toBuilder().timeout(Duration.ofMillis(300)).build());

            assertThat(failure.reason()).as(failure.getMessage()).isEqualTo(Reason.TIMED_OUT);
            assertThat(connections).hasValue(2);
        }
    }

    private GitException permanent(String url, GitAccess access, Reason reason) {
        GitException failure = failure(url, access);
        assertThat(failure.reason()).as(failure.getMessage()).isEqualTo(reason);
        assertThat(failure.isRetryable()).isFalse();
        assertThat(pauses).isEmpty();
        return failure;
    }

    private GitException failure(String url, GitAccess access) {
        GitAccess counted = access.settings()
                .currentCredentials()
                .map(credentials -> access.toBuilder()
                        .credentials(() -> {
                            connections.incrementAndGet();
                            return new GitCredentials("counted", credentials);
                        })
                        .build())
                .orElse(access);
        try (GitStateStore store = GitStateStore.builder(url)
                .access(counted)
                .maxRetries(1)
                .sleeper(pauses::add)
                .build()) {
            return catchThrowableOfType(
                    GitException.class,
                    () -> Samples.dispatcher(store).deliver(Samples.work("a", "mobile", "a.tf", "text")));
        }
    }

    private String url(boolean ssh) {
        return ssh ? gitea.sshUrl() : gitea.httpUrl();
    }

    private static GitAccess access(boolean ssh) throws IOException {
        return (ssh ? GiteaAccess.bySsh() : GiteaAccess.byPassword()).build();
    }

    private static GitStateStoreManifest manifest(String url, String authMethod) {
        return GitStateStoreManifest.fromManifest(Value.of(Map.of(
                "apiVersion",
                "platform.kratix.io/v1alpha1",
                "kind",
                "GitStateStore",
                "metadata",
                Map.of("name", "gitops"),
                "spec",
                Map.of("url", url, "authMethod", authMethod, "secretRef", Map.of("name", "git")))));
    }
}

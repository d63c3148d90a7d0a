package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Secret;
import dev.waybill.gitstate.GitException.Reason;
import dev.waybill.testkit.GitFaults;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpRemoteTest {
    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @TempDir
    Path scratch;

    @BeforeEach
    void seed() {
        remote.commit("First", "README", "1");
        remote.commit("Second", "README", "2");
    }

    @Test
    void aPushTakesTwoRequestsBecauseCredentialsDoNotWaitForAChallenge() throws IOException {
        remote.requireCredentials("me", "pässword");
        try (RemoteClient client = fetched(basic("pässword"))) {
            int before = remote.requestCount();

            assertThat(client.push()).isEqualTo(remote.head().orElseThrow());
            assertThat(remote.requestCount() - before).isEqualTo(2);
        }
    }

    @Test
    void aPushLargerThanJGitsBufferIsStreamed() throws IOException {
        byte[] content = new byte[3 << 20];
        new Random(1).nextBytes(content);
        try (RemoteClient client = fetched(GitAccess.anonymous())) {
            client.push(content);
        }
        assertThat(remote.files().bytes("pushed")).isEqualTo(content);
    }

    @Test
    void credentialsInTheUrlAreUsedAndNeverShown() throws IOException {
        remote.requireCredentials("me", "hunter+2/@");
        String url = remote.httpUrl().replace("//", "//me:hunter+2%2F%40@");
        try (RemoteClient client = new RemoteClient(url, GitAccess.anonymous())) {
            client.fetch();
            remote.requireCredentials("me", "other");

            GitException failure = client.pushFailure();

            assertThat(failure.reason()).isEqualTo(Reason.AUTHENTICATION);
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                assertThat(cause.toString()).doesNotContain("hunter");
            }
        }
    }

    @Test
    void rotatedCredentialsApplyToTheNextOperation() throws IOException {
        AtomicReference<String> token = new AtomicReference<>("old\n");
        remote.requireCredentials("x-access-token", "old");
        try (RemoteClient client = fetched(GitAccess.builder()
                .credentials(() -> GitCredentials.token(Secret.of(token.get())))
                .build())) {
            remote.requireCredentials("x-access-token", "new");
            assertThat(client.pushFailure().reason()).isEqualTo(Reason.AUTHENTICATION);

            token.set("new");
            assertThat(client.push()).isEqualTo(remote.head().orElseThrow());
        }
    }

    @Test
    void credentialsRevokedBetweenTheTwoRequestsOfAPushAreAnAuthenticationFailure() throws IOException {
        try (RemoteClient client = fetched(GitAccess.anonymous())) {
            remote.faults().stallNextRequest().close();
            remote.faults().failNextRequest(401);

            assertThat(client.pushFailure().reason()).isEqualTo(Reason.AUTHENTICATION);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "400, configuration, false",
        "401, authentication, false",
        "403, permission-denied, false",
        "404, repository-not-found, false",
        "429, unavailable, true",
        "500, unavailable, true",
        "503, unavailable, true"
    })
    void statusesAreToldApartAfterOneRequest(int status, String reason, boolean retryable) throws IOException {
        remote.faults().failNextRequest(status);

        GitException failure = RemoteClient.fetchFailure(remote.httpUrl(), basic("any"));

        assertThat(failure.reason()).isEqualTo(Reason.of(reason));
        assertThat(failure.isRetryable()).isEqualTo(retryable);
        assertThat(failure).hasMessageContaining(remote.httpUrl() + ": HTTP " + status);
        assertThat(remote.requestCount()).isEqualTo(1);
    }

    @Test
    void aDeclinedPushKeepsTheServersWords() throws IOException {
        try (RemoteClient client = fetched(GitAccess.anonymous())) {
            remote.faults().rejectNextPush("Messages must name a ticket");

            GitException failure = client.pushFailure();

            assertThat(failure.reason()).isEqualTo(Reason.PUSH_REJECTED);
            assertThat(failure).hasMessageContainingAll("branch main", "Messages must name a ticket");
        }
    }

    @Test
    void aRaceLostBeforeOrDuringAPushIsAMovedBranch() throws IOException {
        try (RemoteClient client = fetched(GitAccess.anonymous())) {
            remote.commit("Before", "a", "1");
            assertThat(client.pushFailure().reason()).isEqualTo(Reason.BRANCH_MOVED);

            client.fetch();
            remote.faults().beforeNextPush(() -> remote.commit("During", "b", "2"));
            assertThat(client.pushFailure().reason()).isEqualTo(Reason.BRANCH_MOVED);
        }
    }

    @Test
    void aCutPushIsNotSentAgain() throws IOException {
        try (RemoteClient client = fetched(GitAccess.anonymous())) {
            remote.faults().cutNextPushBeforeAccepting();
            assertThat(client.pushFailure().reason()).isEqualTo(Reason.UNAVAILABLE);
            assertThat(remote.files().contains("pushed")).isFalse();

            remote.faults().cutNextPushAfterAccepting();
            assertThat(client.pushFailure().reason()).isEqualTo(Reason.UNAVAILABLE);
            assertThat(remote.files().contains("pushed")).isTrue();
            assertThat(remote.pushCount()).isEqualTo(2);
        }
    }

    @Test
    void silenceIsATimeout() throws IOException {
        remote.faults().stallNextRequest();
        GitAccess impatient =
                GitAccess.builder().timeout(Duration.ofMillis(200)).build();

        GitException failure = RemoteClient.fetchFailure(remote.httpUrl(), impatient);

        assertThat(failure.reason()).isEqualTo(Reason.TIMED_OUT);
        assertThat(failure.isRetryable()).isTrue();
    }

    @Test
    void interruptionEndsAWaitForTheServer() throws Exception {
        try (RemoteClient client =
                        fetched(GitAccess.builder().timeout(Duration.ofHours(1)).build());
                GitFaults.Stall stall = remote.faults().stallNextPush()) {
            CompletableFuture<String> outcome = new CompletableFuture<>();
            Thread pusher =
                    new Thread(() -> outcome.complete(client.pushFailure().reason() + " " + Thread.interrupted()));
            pusher.start();
            stall.awaitReached();

            pusher.interrupt();

            assertThat(outcome.get()).isEqualTo("interrupted true");
        }
    }

    @Test
    void fileUrlsAndPathsWork() throws IOException {
        for (String url : new String[] {
            remote.url(),
            remote.directory().toString(),
            remote.directory().toUri().toString()
        }) {
            try (RemoteClient client = new RemoteClient(url, GitAccess.anonymous())) {
                client.fetch();
                assertThat(client.push()).isEqualTo(remote.head().orElseThrow());
            }
        }
        assertThat(RemoteClient.fetchFailure(scratch.resolve("absent").toString(), GitAccess.anonymous())
                        .reason())
                .isEqualTo(Reason.REPOSITORY_NOT_FOUND);
    }

    private RemoteClient fetched(GitAccess access) throws IOException {
        RemoteClient client = new RemoteClient(remote.httpUrl(), access);
        assertThat(client.fetch()).isEqualTo(remote.head().orElseThrow());
        return client;
    }

    private static GitAccess basic(String password) {
        return GitAccess.builder()
                .credentials(GitCredentials.basic("me", Secret.of(password)))
                .build();
    }
}

package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.gitstate.GitException.Reason;
import dev.waybill.testing.Gitea;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class GiteaHttpTest {
    @RegisterExtension
    final Gitea gitea = new Gitea();

    @TempDir
    Path scratch;

    @Test
    void tokensPushOnlyIfTheirScopeAllows() throws IOException {
        Secret writer = gitea.newToken("write:repository");
        for (GitCredentials credentials :
                new GitCredentials[] {GitCredentials.token(writer), GitCredentials.bearerToken(writer)}) {
            try (RemoteClient client = client(credentials)) {
                client.fetch();
                assertThat(client.push()).isEqualTo(gitea.head());
            }
        }
        try (RemoteClient client = client(GitCredentials.token(gitea.newToken("read:repository")))) {
            client.fetch();
            assertThat(client.pushFailure().reason()).isEqualTo(Reason.PERMISSION_DENIED);
        }
    }

    @Test
    void httpsNeedsTheAuthorityAndTheRightNameAndThenSharesOneConnection() throws Exception {
        LoopbackRelay.Identity identity = LoopbackRelay.Identity.generate(scratch);
        GitAccess trusting = GiteaAccess.byPassword()
                .caCertificates("\uFEFF" + identity.pem())
                .build();
        try (LoopbackRelay tls =
                new LoopbackRelay(gitea.httpUrl(), identity.context().getServerSocketFactory())) {
            String url = tls.url("https://127.0.0.1");
            GitException untrusted =
                    RemoteClient.fetchFailure(url, GiteaAccess.byPassword().build());
            assertThat(untrusted.reason()).isEqualTo(Reason.CERTIFICATE);
            assertThat(untrusted).hasMessageContaining("caCertificates");
            assertThat(RemoteClient.fetchFailure(tls.url("https://localhost"), trusting)
                            .reason())
                    .isEqualTo(Reason.CERTIFICATE);

            int before = tls.connections();
            try (RemoteClient client = new RemoteClient(url, trusting)) {
                client.fetch();
                client.push();
                assertThat(client.fetch()).isEqualTo(gitea.head());
            }
            // Seven requests. The JDK drops a connection that idles for five seconds, as it may on a busy machine.
            assertThat(tls.connections() - before).isLessThanOrEqualTo(2);
        }
    }

    @Test
    void httpsToAPlainServerIsNotWorthRetrying() throws IOException {
        String url = gitea.httpUrl().replace("http:", "https:");

        assertThat(RemoteClient.fetchFailure(url, GitAccess.anonymous()).reason())
                .isEqualTo(Reason.CONFIGURATION);
    }

    @Test
    void aSourceReadsAnOlderCommitAndNamesAMissingOne() throws IOException {
        GitAccess access = GiteaAccess.byPassword().build();
        String first = gitea.head();
        try (RemoteClient client = new RemoteClient(gitea.httpUrl(), access)) {
            client.fetch();
            client.push();
        }
        Path checkout = Files.createDirectory(scratch.resolve("checkout"));
        GitSource missing = GitSource.parse(gitea.httpUrl() + "?ref=" + "1".repeat(40), access);

        assertThat(catchThrowableOfType(GitException.class, () -> missing.checkOut(Source.Target.of(checkout)))
                        .reason())
                .isEqualTo(Reason.REVISION_NOT_FOUND);
        assertThat(GitSource.parse(gitea.httpUrl(), access).revision()).contains(gitea.head());
        assertThat(GitSource.parse(gitea.httpUrl() + "?ref=" + first, access).checkOut(Source.Target.of(checkout)))
                .isEqualTo(first);
        assertThat(FileSet.read(checkout).paths()).containsExactly("README.md");
    }

    private RemoteClient client(GitCredentials credentials) throws IOException {
        return new RemoteClient(
                gitea.httpUrl(), GitAccess.builder().credentials(credentials).build());
    }
}

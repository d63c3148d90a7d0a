package dev.waybill.examples.promises;

import dev.waybill.core.Secret;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.gitstate.GitSource;
import dev.waybill.testing.Gitea;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;

/** SSH keys, against a real server. Its arguments come as system properties. */
final class SshScene implements Scene {
    static final String URL = "scene.ssh.url";

    @Override
    public void play(Stage stage) throws IOException, GeneralSecurityException {
        Secret key = stage.watchKey("a working SSH key", Gitea.sshKey());
        String hosts = Gitea.knownHosts();
        stage.show(source(stage.show(GitCredentials.sshKey(key)), hosts).revision());
        stage.fails("host key", source(GitCredentials.sshKey(key), "")::revision);

        GitCredentials stranger =
                GitCredentials.sshKey(stage.plantKey("an unknown SSH key"), stage.plant("a passphrase"));
        stage.fails("", source(stage.show(stranger), hosts)::revision);
        for (String damaged : List.of(
                key.reveal().replaceFirst("\n.{8}", "\n"),
                key.reveal().replaceFirst("\n", "\n!"),
                key.reveal().replace("\n", " "),
                key.reveal().replaceFirst("-----END.*", ""))) {
            stage.fails(
                    "key",
                    () -> source(GitCredentials.sshKey(Secret.of(damaged)), hosts)
                            .revision());
        }
    }

    private static GitSource source(GitCredentials credentials, String knownHosts) {
        return GitSource.builder(System.getProperty(URL))
                .access(GitAccess.builder()
                        .credentials(credentials)
                        .knownHosts(knownHosts)
                        .build())
                .build();
    }
}

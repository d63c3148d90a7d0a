package dev.waybill.gitstate;

import dev.waybill.testing.Gitea;
import java.io.IOException;

/** The two ways in which the test Gitea's user signs in. */
final class GiteaAccess {
    private GiteaAccess() {}

    static GitAccess.Builder byPassword() {
        return GitAccess.builder().credentials(GitCredentials.basic(Gitea.user(), Gitea.password()));
    }

    static GitAccess.Builder bySsh() throws IOException {
        return GitAccess.builder()
                .credentials(GitCredentials.sshKey(Gitea.sshKey()))
                .knownHosts(Gitea.knownHosts());
    }
}

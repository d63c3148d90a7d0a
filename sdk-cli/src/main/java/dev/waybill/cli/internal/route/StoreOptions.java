package dev.waybill.cli.internal.route;

import dev.waybill.core.Secret;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.gitstate.GitStateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to reach a state store. A password comes from the environment, to stay out of process lists. */
public final class StoreOptions {
    public static final String HELP = "Over HTTP, GIT_PASSWORD holds the password or token, and GIT_USERNAME the user.";

    @Option(names = "--branch", description = "The store's branch (default: main).")
    public String branch = "main";

    @Option(names = "--ssh-key", paramLabel = "FILE", description = "A private key, for an SSH address.")
    @Nullable
    Path sshKey;

    @Option(names = "--known-hosts", paramLabel = "FILE", description = "The SSH host keys to trust.")
    @Nullable
    Path knownHosts;

    public GitStateStore open(String url, Map<String, String> environment) throws IOException {
        GitAccess.Builder access = GitAccess.builder();
        String password = environment.get("GIT_PASSWORD");
        if (sshKey != null) {
            access.credentials(GitCredentials.sshKey(Secret.of(Files.readString(sshKey))));
        } else if (password != null) {
            access.credentials(GitCredentials.basic(
                    environment.getOrDefault("GIT_USERNAME", "x-access-token"), Secret.of(password)));
        }
        if (knownHosts != null) {
            access.knownHosts(Files.readString(knownHosts));
        }
        return GitStateStore.builder(url).branch(branch).access(access.build()).build();
    }
}

package dev.waybill.gitstate;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.internal.Disk;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The keys that Kratix expects in a state store's Secret, for each {@code authMethod}. */
final class StoreSecret {
    static final String BASIC = "basicAuth";
    static final String SSH = "ssh";
    static final List<String> METHODS = List.of(BASIC, SSH, "githubApp");

    private final String owner;
    private final String method;
    private final Function<String, Optional<Secret>> keys;

    StoreSecret(String owner, String method, Function<String, Optional<Secret>> keys) {
        this.owner = owner;
        this.method = method;
        this.keys = keys;
    }

    static Function<String, Optional<Secret>> filesIn(Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new InvalidInputException(
                    directory + " is not a directory. Give the path at which the Secret is mounted.");
        }
        return key -> {
            try {
                return Optional.of(Secret.of(Files.readString(directory.resolve(key))));
            } catch (NoSuchFileException e) {
                return Optional.empty();
            } catch (IOException e) {
                throw Disk.unreadable(directory.resolve(key), e);
            }
        };
    }

    /** Reads the keys once now, so that a missing one is reported before the first delivery. */
    GitAccess addTo(GitAccess base, String url, @Nullable URI gitHubApi) {
        credentials(url, gitHubApi);
        GitAccess.Builder access = base.toBuilder().credentials(() -> credentials(url, gitHubApi));
        return (method.equals(SSH) ? access.knownHosts(required("knownHosts").reveal()) : access).build();
    }

    private GitCredentials credentials(String url, @Nullable URI gitHubApi) {
        if (method.equals(SSH)) {
            return GitCredentials.sshKey(required("sshPrivateKey"));
        }
        if (method.equals(BASIC)) {
            Secret password = required("password");
            boolean tokenAlone = find("username").isEmpty() && url.contains("github");
            return tokenAlone
                    ? GitCredentials.token(password)
                    : GitCredentials.basic(required("username").reveal(), password);
        }
        GitHubApp.Builder app = GitHubApp.builder()
                .appId(required("appID").reveal())
                .installationId(required("installationID").reveal())
                .privateKey(required("privateKey"));
        return GitCredentials.gitHubApp((gitHubApi == null ? app : app.apiAddress(gitHubApi)).build());
    }

    Secret required(String key) {
        return find(key)
                .orElseThrow(() -> new InvalidInputException("The Secret of " + owner + " has nothing under the key "
                        + key + ", which authMethod " + method + " needs. Add it."));
    }

    /** A value made with {@code echo} or an editor ends in a line break that is no part of it. Spaces may be. */
    private Optional<Secret> find(String key) {
        return keys.apply(key)
                .map(value -> value.reveal().replaceAll("^\uFEFF|[\r\n]+\\z", ""))
                .filter(value -> !value.isEmpty())
                .map(Secret::of);
    }
}

package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Who Waybill is to a Git server. Immutable, and {@code toString} shows no secret. Give it to {@link
 * GitAccess.Builder#credentials(GitCredentials)}.
 */
public final class GitCredentials {
    private final String description;
    private final @Nullable Secret authorization;
    private final @Nullable SshKey sshKey;
    private final @Nullable GitHubApp app;

    private GitCredentials(
            String description, @Nullable Secret authorization, @Nullable SshKey sshKey, @Nullable GitHubApp app) {
        this.description = description;
        this.authorization = authorization;
        this.sshKey = sshKey;
        this.app = app;
    }

    /** A user name and a password or access token, for HTTPS and HTTP. Both are sent exactly as given. */
    public static GitCredentials basic(String username, Secret password) {
        if (username.contains(":")) {
            throw new InvalidInputException("A Git user name cannot contain a colon. Give the password separately.");
        }
        return new GitCredentials("basic", basicHeader(username, password), null, null);
    }

    /**
     * An access token, sent as the password of {@code x-access-token}, which is GitHub's convention. White space
     * around it is dropped. For a server that wants a particular user name, use {@link #basic}.
     */
    public static GitCredentials token(Secret token) {
        return new GitCredentials("token", tokenHeader(token), null, null);
    }

    /** An access token, sent as {@code Authorization: Bearer}. White space around it is dropped. */
    public static GitCredentials bearerToken(Secret token) {
        return new GitCredentials(
                "bearer token", Secret.of("Bearer " + checked(token).reveal()), null, null);
    }

    /**
     * The text of an RSA, ECDSA or Ed25519 private key in OpenSSH or PEM form, for SSH. The server's key must be in
     * {@link GitAccess.Builder#knownHosts}.
     */
    public static GitCredentials sshKey(Secret privateKey) {
        return new GitCredentials("SSH key", null, new SshKey(privateKey, null), null);
    }

    /** As {@link #sshKey(Secret)}, for an encrypted key. */
    public static GitCredentials sshKey(Secret privateKey, Secret passphrase) {
        return new GitCredentials("SSH key", null, new SshKey(privateKey, passphrase), null);
    }

    /** An installation of a GitHub App. Its tokens are fetched when needed and replaced before they expire. */
    public static GitCredentials gitHubApp(GitHubApp app) {
        return new GitCredentials("GitHub App", null, null, app);
    }

    @Override
    public String toString() {
        return description + " credentials";
    }

    @Nullable
    Secret authorization() {
        return authorization;
    }

    @Nullable
    SshKey key() {
        return sshKey;
    }

    @Nullable
    GitHubApp app() {
        return app;
    }

    static Secret tokenHeader(Secret token) {
        return basicHeader("x-access-token", checked(token));
    }

    private static Secret basicHeader(String username, Secret password) {
        byte[] pair = (username + ":" + password.reveal()).getBytes(UTF_8);
        return Secret.of("Basic " + Base64.getEncoder().encodeToString(pair));
    }

    private static Secret checked(Secret token) {
        String text = PastedText.clean(token.reveal());
        if (text.isEmpty() || !text.chars().allMatch(c -> c > ' ' && c < 0x7f)) {
            throw new InvalidInputException(
                    "The Git token is empty, or holds white space or characters outside ASCII. Check how it was copied.");
        }
        return Secret.of(text);
    }

    record SshKey(Secret text, @Nullable Secret passphrase) {}
}

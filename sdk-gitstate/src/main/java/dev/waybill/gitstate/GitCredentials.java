package dev.waybill.gitstate;

import dev.waybill.core.Secret;
import dev.waybill.gitstate.internal.transport.Credentials;

/**
 * Who Waybill is to a Git server. Immutable, and {@code toString} shows no secret. Give it to {@link
 * GitAccess.Builder#credentials(GitCredentials)}.
 */
public final class GitCredentials {
    private final String description;
    private final Credentials kind;

    GitCredentials(String description, Credentials kind) {
        this.description = description;
        this.kind = kind;
    }

    /** A user name and a password or access token, for HTTPS and HTTP. Both are sent exactly as given. */
    public static GitCredentials basic(String username, Secret password) {
        return new GitCredentials("basic", Credentials.Header.basic(username, password));
    }

    /**
     * An access token, sent as the password of {@code x-access-token}, which is GitHub's convention. White space
     * around it is dropped. For a server that wants a particular user name, use {@link #basic}.
     */
    public static GitCredentials token(Secret token) {
        return new GitCredentials("token", Credentials.Header.token(token));
    }

    /** An access token, sent as {@code Authorization: Bearer}. White space around it is dropped. */
    public static GitCredentials bearerToken(Secret token) {
        return new GitCredentials("bearer token", Credentials.Header.bearer(token));
    }

    /**
     * The text of an RSA, ECDSA or Ed25519 private key in OpenSSH or PEM form, for SSH. The server's key must be in
     * {@link GitAccess.Builder#knownHosts}.
     */
    public static GitCredentials sshKey(Secret privateKey) {
        return new GitCredentials("SSH key", new Credentials.SshKey(privateKey, null));
    }

    /** As {@link #sshKey(Secret)}, for an encrypted key. */
    public static GitCredentials sshKey(Secret privateKey, Secret passphrase) {
        return new GitCredentials("SSH key", new Credentials.SshKey(privateKey, passphrase));
    }

    /** An installation of a GitHub App. Its tokens are fetched when needed and replaced before they expire. */
    public static GitCredentials gitHubApp(GitHubApp app) {
        return new GitCredentials("GitHub App", app.installation());
    }

    @Override
    public String toString() {
        return description + " credentials";
    }

    Credentials kind() {
        return kind;
    }
}

package dev.waybill.terraform;

import dev.waybill.core.Secret;
import dev.waybill.terraform.internal.description.Hooks.GitLogin;
import dev.waybill.terraform.internal.manifest.GitAddresses;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a {@link TerraformManifest} says its configuration is: a Flux source object, or a Git address. */
public final class SourceReference {
    private final String kind;
    private final String namespace;
    private final String name;
    private final @Nullable Secret gitAddress;
    private final Optional<GitLogin> ssh;

    SourceReference(String kind, String namespace, String name, @Nullable Secret gitAddress, Optional<GitLogin> ssh) {
        this.kind = kind;
        this.namespace = namespace;
        this.name = name;
        this.gitAddress = gitAddress;
        this.ssh = ssh;
    }

    /** A copy with what the manifest's {@code scmAuthMethods} hold for the address's host. */
    SourceReference signedIn(List<GitLogin> logins) {
        return gitAddress == null
                ? this
                : new SourceReference(
                        kind,
                        namespace,
                        name,
                        GitAddresses.withToken(gitAddress, logins),
                        GitAddresses.sshLogin(gitAddress, logins));
    }

    /** {@code GitRepository}, {@code Bucket} or {@code OCIRepository}; {@code Terraform} if the manifest has an address, or the module itself. */
    public String kind() {
        return kind;
    }

    /** The object's namespace. */
    public String namespace() {
        return namespace;
    }

    /** The object's name. */
    public String name() {
        return name;
    }

    /**
     * Terraform-Operator's address as {@code GitSource.parse} takes it, less any {@code //directory}, which the unit
     * applies itself. It may hold credentials: when a unit asks its lookup, it holds the token that {@code
     * scmAuthMethods} has for the host.
     */
    public Optional<String> gitAddress() {
        return Optional.ofNullable(gitAddress).map(Secret::reveal);
    }

    /**
     * The private key that {@code scmAuthMethods} has for an SSH address. Present only when a unit asks its lookup.
     *
     * @since 0.2
     */
    public Optional<Secret> sshKey() {
        return ssh.map(GitLogin::secret);
    }

    /**
     * The {@code known_hosts} entry of the Secret that holds the {@link #sshKey()}, if it has one.
     *
     * @since 0.2
     */
    public Optional<String> knownHosts() {
        return ssh.map(GitLogin::knownHosts).filter(text -> !text.isEmpty());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SourceReference that
                && toString().equals(that.toString())
                && Objects.equals(gitAddress, that.gitAddress);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, namespace, name);
    }

    @Override
    public String toString() {
        return kind + " " + namespace + "/" + name;
    }
}

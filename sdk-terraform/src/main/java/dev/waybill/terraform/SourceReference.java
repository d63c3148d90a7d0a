package dev.waybill.terraform;

import dev.waybill.core.Secret;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a {@link TerraformManifest} says its configuration is: a Flux source object, or a Git address. */
public final class SourceReference {
    private final String kind;
    private final String namespace;
    private final String name;
    private final @Nullable Secret gitAddress;

    SourceReference(String kind, String namespace, String name, @Nullable Secret gitAddress) {
        this.kind = kind;
        this.namespace = namespace;
        this.name = name;
        this.gitAddress = gitAddress;
    }

    /** {@code GitRepository}, {@code Bucket} or {@code OCIRepository}; {@code Terraform} if the manifest has an address. */
    public String kind() {
        return kind;
    }

    /** The object's namespace, which is the manifest's. */
    public String namespace() {
        return namespace;
    }

    /** The object's name. */
    public String name() {
        return name;
    }

    /**
     * Terraform-Operator's address as {@code GitSource.parse} takes it, less any {@code //directory}, which the unit
     * applies itself. It may hold credentials.
     */
    public Optional<String> gitAddress() {
        return Optional.ofNullable(gitAddress).map(Secret::reveal);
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

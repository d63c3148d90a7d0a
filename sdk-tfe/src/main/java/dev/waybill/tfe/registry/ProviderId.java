package dev.waybill.tfe.registry;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names a provider in an organization's registry. Immutable.
 *
 * @since 0.2
 */
public final class ProviderId {
    private final List<String> parts;

    private ProviderId(String... parts) {
        this.parts = List.of(parts);
    }

    /** Names one of the organization's own providers. */
    public static ProviderId of(String organization, String name) {
        return new ProviderId(organization, "private", organization, name);
    }

    /** Names a provider of the public registry that the organization lists. */
    public static ProviderId ofPublic(String organization, String namespace, String name) {
        return new ProviderId(organization, "public", namespace, name);
    }

    /** Returns the organization whose registry holds it. */
    public String organization() {
        return parts.get(0);
    }

    /** Returns whether it is private or public. */
    public RegistryName registryName() {
        return RegistryName.of(parts.get(1));
    }

    /** Returns the publisher, which for a private provider is the organization. */
    public String namespace() {
        return parts.get(2);
    }

    /** Returns the name, without {@code terraform-provider-}. */
    public String name() {
        return parts.get(3);
    }

    String[] path(String... more) {
        return Stream.concat(parts.stream(), Stream.of(more)).toArray(String[]::new);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ProviderId id && parts.equals(id.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    @Override
    public String toString() {
        return namespace() + "/" + name();
    }
}

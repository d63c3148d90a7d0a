package dev.waybill.tfe.registry;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the ids of a module and of a provider share. Its parts are the segments of its route, in order. */
abstract class RegistryId {
    private final List<String> parts;

    RegistryId(String... parts) {
        this.parts = List.of(parts);
    }

    /** Returns the organization whose registry holds it. */
    public String organization() {
        return part(0);
    }

    /** Returns whether it is private or public. */
    public RegistryName registryName() {
        return RegistryName.of(part(1));
    }

    /** Returns the publisher, which for a private one is the organization. */
    public String namespace() {
        return part(2);
    }

    /** Returns the name, without a prefix such as {@code terraform-provider-}. */
    public String name() {
        return part(3);
    }

    final String part(int index) {
        return parts.get(index);
    }

    final String[] path(String... more) {
        return Stream.concat(parts.stream(), Stream.of(more)).toArray(String[]::new);
    }

    /** A module's id has one part more than a provider's, so the two are never equal. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RegistryId id && parts.equals(id.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    @Override
    public String toString() {
        return String.join("/", parts.subList(2, parts.size()));
    }
}

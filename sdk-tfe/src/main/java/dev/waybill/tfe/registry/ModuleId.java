package dev.waybill.tfe.registry;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names a module in an organization's registry. Immutable.
 *
 * @since 0.2
 */
public final class ModuleId {
    private final List<String> parts;

    private ModuleId(String... parts) {
        this.parts = List.of(parts);
    }

    /** Names one of the organization's own modules, as in {@code of("acme", "network", "aws")}. */
    public static ModuleId of(String organization, String name, String provider) {
        return new ModuleId(organization, "private", organization, name, provider);
    }

    /** Names a module of the public registry that the organization lists. */
    public static ModuleId ofPublic(String organization, String namespace, String name, String provider) {
        return new ModuleId(organization, "public", namespace, name, provider);
    }

    /** Returns the organization whose registry holds it. */
    public String organization() {
        return parts.get(0);
    }

    /** Returns whether it is private or public. */
    public RegistryName registryName() {
        return RegistryName.of(parts.get(1));
    }

    /** Returns the publisher, which for a private module is the organization. */
    public String namespace() {
        return parts.get(2);
    }

    /** Returns the name. */
    public String name() {
        return parts.get(3);
    }

    /** Returns its main provider, such as {@code aws}. */
    public String provider() {
        return parts.get(4);
    }

    String[] path(String... more) {
        return Stream.concat(parts.stream(), Stream.of(more)).toArray(String[]::new);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ModuleId id && parts.equals(id.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    @Override
    public String toString() {
        return String.join("/", parts.subList(2, 5));
    }
}

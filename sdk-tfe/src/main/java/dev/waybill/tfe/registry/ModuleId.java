package dev.waybill.tfe.registry;

/**
 * Names a module in an organization's registry. Immutable.
 *
 * @since 0.2
 */
public final class ModuleId extends RegistryId {

    private ModuleId(String... parts) {
        super(parts);
    }

    /** Names one of the organization's own modules, as in {@code of("acme", "network", "aws")}. */
    public static ModuleId of(String organization, String name, String provider) {
        return new ModuleId(organization, "private", organization, name, provider);
    }

    /** Names a module of the public registry that the organization lists. */
    public static ModuleId ofPublic(String organization, String namespace, String name, String provider) {
        return new ModuleId(organization, "public", namespace, name, provider);
    }

    /** Returns its main provider, such as {@code aws}. */
    public String provider() {
        return part(4);
    }
}

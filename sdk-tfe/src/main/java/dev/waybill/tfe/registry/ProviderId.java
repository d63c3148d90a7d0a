package dev.waybill.tfe.registry;

/**
 * Names a provider in an organization's registry. Immutable.
 *
 * @since 0.2
 */
public final class ProviderId extends RegistryId {

    private ProviderId(String... parts) {
        super(parts);
    }

    /** Names one of the organization's own providers. */
    public static ProviderId of(String organization, String name) {
        return new ProviderId(organization, "private", organization, name);
    }

    /** Names a provider of the public registry that the organization lists. */
    public static ProviderId ofPublic(String organization, String namespace, String name) {
        return new ProviderId(organization, "public", namespace, name);
    }
}

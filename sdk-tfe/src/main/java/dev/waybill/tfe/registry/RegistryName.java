package dev.waybill.tfe.registry;

import dev.waybill.core.Choice;

/**
 * Whose files an entry of the registry stands for.
 *
 * @since 0.2
 */
public final class RegistryName extends Choice {
    /** The organization's own. */
    public static final RegistryName PRIVATE = of("private");

    /** Those of the public registry, which the organization recommends. */
    public static final RegistryName PUBLIC = of("public");

    private RegistryName(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static RegistryName of(String value) {
        return new RegistryName(value);
    }
}

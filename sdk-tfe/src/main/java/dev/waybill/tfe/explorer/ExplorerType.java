package dev.waybill.tfe.explorer;

import dev.waybill.core.Choice;

/**
 * What the rows of a query are.
 *
 * @since 0.2
 */
public final class ExplorerType extends Choice {
    /** Workspaces. */
    public static final ExplorerType WORKSPACES = of("workspaces");

    /** Versions of modules in use. */
    public static final ExplorerType MODULES = of("modules");

    /** Versions of providers in use. */
    public static final ExplorerType PROVIDERS = of("providers");

    /** Versions of Terraform in use. */
    public static final ExplorerType TF_VERSIONS = of("tf_versions");

    private ExplorerType(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ExplorerType of(String value) {
        return new ExplorerType(value);
    }
}

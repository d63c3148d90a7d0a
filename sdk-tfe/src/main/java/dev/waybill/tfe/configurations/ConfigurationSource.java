package dev.waybill.tfe.configurations;

import dev.waybill.core.Choice;

/** Where a configuration version came from. */
public final class ConfigurationSource extends Choice {
    /** An upload through the API. */
    public static final ConfigurationSource API = of("tfe-api");

    /** An upload by the CLI. */
    public static final ConfigurationSource TERRAFORM = of("terraform");

    /** A repository on GitHub. */
    public static final ConfigurationSource GITHUB = of("github");

    /** A repository on GitLab. */
    public static final ConfigurationSource GITLAB = of("gitlab");

    /** A repository on Bitbucket. */
    public static final ConfigurationSource BITBUCKET = of("bitbucket");

    /** A repository on Azure DevOps. */
    public static final ConfigurationSource AZURE_DEVOPS = of("ado");

    private ConfigurationSource(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ConfigurationSource of(String value) {
        return new ConfigurationSource(value);
    }
}

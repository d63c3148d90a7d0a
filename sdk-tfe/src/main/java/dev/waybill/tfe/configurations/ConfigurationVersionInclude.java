package dev.waybill.tfe.configurations;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a configuration version. */
public final class ConfigurationVersionInclude extends Choice {
    /** Loads {@link ConfigurationVersion#ingressAttributes()}. */
    public static final ConfigurationVersionInclude INGRESS_ATTRIBUTES = of("ingress_attributes");

    /** Loads the run that the version started, under the key {@code run}. */
    public static final ConfigurationVersionInclude RUN = of("run");

    private ConfigurationVersionInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ConfigurationVersionInclude of(String value) {
        return new ConfigurationVersionInclude(value);
    }
}

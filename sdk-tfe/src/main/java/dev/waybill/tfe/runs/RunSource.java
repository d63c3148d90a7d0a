package dev.waybill.tfe.runs;

import dev.waybill.core.Choice;

/** What started a run. */
public final class RunSource extends Choice {
    /** A client of the API. */
    public static final RunSource API = of("tfe-api");

    /** The web interface. */
    public static final RunSource UI = of("tfe-ui");

    /** A new configuration version, as from a push. */
    public static final RunSource CONFIGURATION_VERSION = of("tfe-configuration-version");

    /** An apply in another workspace. */
    public static final RunSource RUN_TRIGGER = of("tfe-run-trigger");

    /** The CLI, through the remote backend. */
    public static final RunSource TERRAFORM = of("terraform");

    /** The CLI, through a {@code cloud} block. */
    public static final RunSource TERRAFORM_CLOUD = of("terraform+cloud");

    private RunSource(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static RunSource of(String value) {
        return new RunSource(value);
    }
}

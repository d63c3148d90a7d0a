package dev.waybill.tfe.workspaces;

import dev.waybill.core.Choice;

/** What created a workspace. */
public final class WorkspaceSource extends Choice {
    /** A client of the API. */
    public static final WorkspaceSource API = of("tfe-api");

    /** The web interface. */
    public static final WorkspaceSource UI = of("tfe-ui");

    /** No-code provisioning from a registry module. */
    public static final WorkspaceSource MODULE = of("tfe-module");

    /** The CLI. */
    public static final WorkspaceSource TERRAFORM = of("terraform");

    private WorkspaceSource(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static WorkspaceSource of(String value) {
        return new WorkspaceSource(value);
    }
}

package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** What a team may do to a project itself. */
public final class ProjectSettingsPermission extends Choice {
    /** See the project. */
    public static final ProjectSettingsPermission READ = of("read");

    /** Also change its settings. */
    public static final ProjectSettingsPermission UPDATE = of("update");

    /** Also delete it. */
    public static final ProjectSettingsPermission DELETE = of("delete");

    private ProjectSettingsPermission(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ProjectSettingsPermission of(String value) {
        return new ProjectSettingsPermission(value);
    }
}

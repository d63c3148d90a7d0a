package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** What a team may do with other teams' access to a project. */
public final class ProjectTeamsPermission extends Choice {
    /** No access. */
    public static final ProjectTeamsPermission NONE = of("none");

    /** See which teams have access. */
    public static final ProjectTeamsPermission READ = of("read");

    /** Also grant and withdraw it. */
    public static final ProjectTeamsPermission MANAGE = of("manage");

    private ProjectTeamsPermission(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ProjectTeamsPermission of(String value) {
        return new ProjectTeamsPermission(value);
    }
}

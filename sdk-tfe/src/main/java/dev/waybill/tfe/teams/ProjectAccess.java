package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** A team's role in a project. */
public final class ProjectAccess extends Choice {
    /** See the project and its workspaces. */
    public static final ProjectAccess READ = of("read");

    /** Also write to its workspaces. */
    public static final ProjectAccess WRITE = of("write");

    /** Also create, administer and delete its workspaces. */
    public static final ProjectAccess MAINTAIN = of("maintain");

    /** Also change the project and its access, and move workspaces. */
    public static final ProjectAccess ADMIN = of("admin");

    /** Whatever the single permissions say. */
    public static final ProjectAccess CUSTOM = of("custom");

    private ProjectAccess(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ProjectAccess of(String value) {
        return new ProjectAccess(value);
    }
}

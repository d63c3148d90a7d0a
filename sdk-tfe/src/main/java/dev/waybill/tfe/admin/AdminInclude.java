package dev.waybill.tfe.admin;

import dev.waybill.core.Choice;

/**
 * The related objects that can be sent along with an administrator's lists.
 *
 * @since 0.2
 */
public final class AdminInclude extends Choice {
    /** Loads an organization's owners. */
    public static final AdminInclude OWNERS = of("owners");

    /** Loads a user's organizations. */
    public static final AdminInclude ORGANIZATIONS = of("organizations");

    /** Loads a workspace's organization. */
    public static final AdminInclude ORGANIZATION = of("organization");

    /** Loads a workspace's current run. */
    public static final AdminInclude CURRENT_RUN = of("current_run");

    /** Loads a run's workspace. */
    public static final AdminInclude WORKSPACE = of("workspace");

    /** Loads a run's workspace and its organization. */
    public static final AdminInclude WORKSPACE_ORGANIZATION = of("workspace.organization");

    private AdminInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static AdminInclude of(String value) {
        return new AdminInclude(value);
    }
}

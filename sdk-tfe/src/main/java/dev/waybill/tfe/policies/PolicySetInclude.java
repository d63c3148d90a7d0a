package dev.waybill.tfe.policies;

import dev.waybill.core.Choice;

/**
 * The related objects that can be sent along with a policy set.
 *
 * @since 0.2
 */
public final class PolicySetInclude extends Choice {
    /** Loads {@link PolicySet#policies()}. */
    public static final PolicySetInclude POLICIES = of("policies");

    /** Loads {@link PolicySet#workspaces()}. */
    public static final PolicySetInclude WORKSPACES = of("workspaces");

    /** Loads {@link PolicySet#projects()}. */
    public static final PolicySetInclude PROJECTS = of("projects");

    /** Loads {@link PolicySet#workspaceExclusions()}. */
    public static final PolicySetInclude WORKSPACE_EXCLUSIONS = of("workspace_exclusions");

    /** Loads {@link PolicySet#currentVersion()}. */
    public static final PolicySetInclude CURRENT_VERSION = of("current_version");

    /** Loads {@link PolicySet#newestVersion()}. */
    public static final PolicySetInclude NEWEST_VERSION = of("newest_version");

    private PolicySetInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static PolicySetInclude of(String value) {
        return new PolicySetInclude(value);
    }
}

package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a team. */
public final class TeamInclude extends Choice {
    /** Loads {@link Team#users()}. */
    public static final TeamInclude USERS = of("users");

    /** Loads {@link Team#organizationMemberships()}. */
    public static final TeamInclude ORGANIZATION_MEMBERSHIPS = of("organization-memberships");

    private TeamInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static TeamInclude of(String value) {
        return new TeamInclude(value);
    }
}

package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** Who can see a team. */
public final class TeamVisibility extends Choice {
    /** Only its members and the owners. */
    public static final TeamVisibility SECRET = of("secret");

    /** Every member of the organization. */
    public static final TeamVisibility ORGANIZATION = of("organization");

    private TeamVisibility(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static TeamVisibility of(String value) {
        return new TeamVisibility(value);
    }
}

package dev.waybill.tfe.organizations;

import dev.waybill.core.Choice;

/**
 * The related objects that can be sent along with a membership.
 *
 * @since 0.2
 */
public final class MembershipInclude extends Choice {
    /** Loads {@link OrganizationMembership#user()}. */
    public static final MembershipInclude USER = of("user");

    /** Loads {@link OrganizationMembership#teams()}. */
    public static final MembershipInclude TEAMS = of("teams");

    /** Loads {@link OrganizationMembership#organization()}, in a user's own list. */
    public static final MembershipInclude ORGANIZATION = of("organization");

    /** Loads {@link OrganizationMembership#scimIdentity()}, in an organization's list. */
    public static final MembershipInclude SCIM_IDENTITY = of("scim-identity");

    private MembershipInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static MembershipInclude of(String value) {
        return new MembershipInclude(value);
    }
}

package dev.waybill.tfe.organizations;

import dev.waybill.core.Choice;

/** Where a person stands in joining an organization. */
public final class MembershipStatus extends Choice {
    /** The person has joined. */
    public static final MembershipStatus ACTIVE = of("active");

    /** The person has not accepted yet. */
    public static final MembershipStatus INVITED = of("invited");

    /** The person has been deactivated. */
    public static final MembershipStatus INACTIVE = of("inactive");

    private MembershipStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static MembershipStatus of(String value) {
        return new MembershipStatus(value);
    }
}

package dev.waybill.tfe.organizations;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with an organization. */
public final class OrganizationInclude extends Choice {
    /** Loads {@link Organization#defaultProject()}. */
    public static final OrganizationInclude DEFAULT_PROJECT = of("default-project");

    /** Loads {@link Organization#entitlements()}. */
    public static final OrganizationInclude ENTITLEMENTS = of("entitlement_set");

    /** Loads {@link Organization#subscription()}. */
    public static final OrganizationInclude SUBSCRIPTION = of("subscription");

    private OrganizationInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static OrganizationInclude of(String value) {
        return new OrganizationInclude(value);
    }
}

package dev.waybill.tfe.sync;

import dev.waybill.core.Choice;

/** What becomes of the members of a list, such as a workspace's variables, that the spec does not have. */
public final class ManagementPolicy extends Choice {
    /** They are left alone, unless an earlier version of the spec had them. */
    public static final ManagementPolicy MERGE = of("merge");

    /** They are deleted, whoever made them. */
    public static final ManagementPolicy OWNER = of("owner");

    private ManagementPolicy(String value) {
        super(value);
    }

    /** The policy with this text. A spec refuses one that it does not know. */
    public static ManagementPolicy of(String value) {
        return new ManagementPolicy(value);
    }
}

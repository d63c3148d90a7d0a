package dev.waybill.gitstate;

import dev.waybill.core.Choice;

/** What a delivery does with a group that is no longer where it belongs, as when a request changes team. */
public final class MisplacedPolicy extends Choice {
    /** Throws and writes nothing. The default. */
    public static final MisplacedPolicy REFUSE = new MisplacedPolicy("refuse");

    /** Goes on updating the group where it is, as Kratix does. */
    public static final MisplacedPolicy KEEP = new MisplacedPolicy("keep");

    /**
     * Removes the group's files from where they are and writes them where they belong. For Terraform that destroys the
     * resources in one workspace and creates them in another. A group with nowhere to go is still refused.
     */
    public static final MisplacedPolicy MOVE = new MisplacedPolicy("move");

    private MisplacedPolicy(String value) {
        super(value);
    }
}

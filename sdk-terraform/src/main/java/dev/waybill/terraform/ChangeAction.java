package dev.waybill.terraform;

import dev.waybill.core.Choice;

/** What a plan does to one resource or output. Terraform may name actions that have no constant. */
public final class ChangeAction extends Choice {
    /** Makes a new object. */
    public static final ChangeAction CREATE = of("create");

    /** Changes an object in place. */
    public static final ChangeAction UPDATE = of("update");

    /** Deletes an object and makes another, in either order. */
    public static final ChangeAction REPLACE = of("replace");

    /** Deletes an object. */
    public static final ChangeAction DELETE = of("delete");

    /** Reads a data source during the apply. */
    public static final ChangeAction READ = of("read");

    /** Gives an object a new address and leaves it as it is. */
    public static final ChangeAction MOVE = of("move");

    /** Brings an existing object under management and leaves it as it is. */
    public static final ChangeAction IMPORT = of("import");

    /** Drops an object from the state without deleting it. */
    public static final ChangeAction FORGET = of("forget");

    private ChangeAction(String value) {
        super(value);
    }

    /** The action with this text, whether or not it has a constant. */
    public static ChangeAction of(String value) {
        return new ChangeAction(value);
    }

    /** Whether an existing object is deleted, also as one step of an action that has no constant. */
    public boolean isDestructive() {
        return equals(REPLACE) || value().contains(DELETE.value());
    }
}

package dev.waybill.tfe.sync;

import dev.waybill.core.Choice;

/** What {@link TfeSync#delete} does on the server. Each kind of spec says which of these it takes. */
public final class DeletionPolicy extends Choice {
    /** Nothing: the object is only forgotten. The default for every kind. */
    public static final DeletionPolicy RETAIN = of("retain");

    /** Deletes the object once it is empty, and is blocked until then. */
    public static final DeletionPolicy SOFT = of("soft");

    /** Destroys what the object manages. A workspace is then deleted too. */
    public static final DeletionPolicy DESTROY = of("destroy");

    /** Deletes a workspace with its state, and leaves its infrastructure with nothing to manage it. */
    public static final DeletionPolicy FORCE = of("force");

    private DeletionPolicy(String value) {
        super(value);
    }

    /** The policy with this text. A spec refuses one that it does not know. */
    public static DeletionPolicy of(String value) {
        return new DeletionPolicy(value);
    }
}

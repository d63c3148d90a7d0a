package dev.waybill.terraform;

import dev.waybill.core.Choice;

/** What a {@link CliUnit} does when it had resources, and its backend or workspace now points at an empty state. */
public final class BackendChange extends Choice {
    /** Fails, and changes nothing. The default. */
    public static final BackendChange REFUSE = new BackendChange("refuse");

    /** Copies the state from where it was last seen, leaving the original in place. */
    public static final BackendChange COPY_STATE = new BackendChange("copy-state");

    /** Plans everything as new. The old resources live on, managed by nobody. */
    public static final BackendChange START_EMPTY = new BackendChange("start-empty");

    private BackendChange(String value) {
        super(value);
    }
}

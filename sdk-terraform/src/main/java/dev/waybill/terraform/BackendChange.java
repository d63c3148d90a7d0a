package dev.waybill.terraform;

import dev.waybill.core.Choice;

/**
 * What a {@link CliUnit} does when it had resources, and its backend or workspace now points at an empty state or at an
 * older copy of its own.
 */
public final class BackendChange extends Choice {
    /** Fails, and changes nothing. The default. */
    public static final BackendChange REFUSE = new BackendChange("refuse");

    /** Copies the state from where it was last seen, leaving the original in place. An older copy is refused, not overwritten. */
    public static final BackendChange COPY_STATE = new BackendChange("copy-state");

    /** Plans from the state as it finds it. The resources that it lacks live on, managed by nobody. */
    public static final BackendChange START_EMPTY = new BackendChange("start-empty");

    private BackendChange(String value) {
        super(value);
    }
}

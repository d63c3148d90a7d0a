package dev.waybill.tfe.workspaces;

import dev.waybill.core.Choice;

/** Where Terraform runs. */
public final class ExecutionMode extends Choice {
    /** On the server's own workers. */
    public static final ExecutionMode REMOTE = of("remote");

    /** On the caller's machine; the server only keeps the state. */
    public static final ExecutionMode LOCAL = of("local");

    /** On an agent from a pool that the organization hosts. */
    public static final ExecutionMode AGENT = of("agent");

    private ExecutionMode(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ExecutionMode of(String value) {
        return new ExecutionMode(value);
    }
}

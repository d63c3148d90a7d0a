package dev.waybill.tfe.workspaces;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** Which of a workspace's settings are its own, as opposed to its project's or organization's. */
public final class SettingOverwrites extends View {
    SettingOverwrites(Value attributes) {
        super(attributes);
    }

    /** Tells whether the execution mode was set on the workspace. */
    public boolean executionMode() {
        return flag("execution-mode");
    }

    /** Tells whether the agent pool was set on the workspace. */
    public boolean agentPool() {
        return flag("agent-pool");
    }
}

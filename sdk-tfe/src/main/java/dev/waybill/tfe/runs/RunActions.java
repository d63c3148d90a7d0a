package dev.waybill.tfe.runs;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** What a run's present status allows, whoever asks. */
public final class RunActions extends View {
    RunActions(Value attributes) {
        super(attributes);
    }

    /** Tells whether it waits for its plan to be applied. */
    public boolean isConfirmable() {
        return flag("is-confirmable");
    }

    /** Tells whether it can be turned down. */
    public boolean isDiscardable() {
        return flag("is-discardable");
    }

    /** Tells whether it can be asked to stop. */
    public boolean isCancelable() {
        return flag("is-cancelable");
    }

    /** Tells whether it can be killed. */
    public boolean isForceCancelable() {
        return flag("is-force-cancelable");
    }
}

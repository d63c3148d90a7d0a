package dev.waybill.tfe.runs;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** What the token may do with a run, if its status allows. */
public final class RunPermissions extends View {
    RunPermissions(Value attributes) {
        super(attributes);
    }

    /** Tells whether it may confirm the apply. */
    public boolean canApply() {
        return flag("can-apply");
    }

    /** Tells whether it may stop the run. */
    public boolean canCancel() {
        return flag("can-cancel");
    }

    /** Tells whether it may write a comment. */
    public boolean canComment() {
        return flag("can-comment");
    }

    /** Tells whether it may turn the plan down. */
    public boolean canDiscard() {
        return flag("can-discard");
    }

    /** Tells whether it may end the runs ahead of this one. */
    public boolean canForceExecute() {
        return flag("can-force-execute");
    }

    /** Tells whether it may kill the run. */
    public boolean canForceCancel() {
        return flag("can-force-cancel");
    }

    /** Tells whether it may override a failed policy. */
    public boolean canOverridePolicyCheck() {
        return flag("can-override-policy-check");
    }
}

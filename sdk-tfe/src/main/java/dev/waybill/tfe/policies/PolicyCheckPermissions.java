package dev.waybill.tfe.policies;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** What the token may do with a policy check. */
public final class PolicyCheckPermissions extends View {
    PolicyCheckPermissions(Value attributes) {
        super(attributes);
    }

    /** Tells whether it may override a soft failure. */
    public boolean canOverride() {
        return flag("can-override");
    }
}

package dev.waybill.tfe.variablesets;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** What the token may do with a variable set. */
public final class VariableSetPermissions extends View {
    VariableSetPermissions(Value attributes) {
        super(attributes);
    }

    /** Tells whether it may change the set and its variables. */
    public boolean canUpdate() {
        return flag("can-update");
    }
}

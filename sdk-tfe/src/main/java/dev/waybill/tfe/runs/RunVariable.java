package dev.waybill.tfe.runs;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** An input variable given for one run. */
public final class RunVariable extends View {
    RunVariable(Value attributes) {
        super(attributes);
    }

    /** Returns the variable's name. */
    public String key() {
        return text("key");
    }

    /** Returns the value as an HCL expression, so a string has its quotes. */
    public String value() {
        return text("value");
    }
}

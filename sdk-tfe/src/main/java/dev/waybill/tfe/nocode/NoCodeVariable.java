package dev.waybill.tfe.nocode;

import dev.waybill.tfe.ApiObject;
import java.util.List;
import java.util.Optional;

/**
 * An input of a no-code module.
 *
 * @since 0.2
 */
public final class NoCodeVariable extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public NoCodeVariable(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns the type, in HCL. */
    public Optional<String> type() {
        return optionalText("type");
    }

    /** Returns what it is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Tells whether it has no default. */
    public boolean required() {
        return flag("required");
    }

    /** Tells whether its value is hidden. */
    public boolean sensitive() {
        return flag("sensitive");
    }

    /** Returns the values that it is limited to, if any. */
    public List<String> options() {
        return texts("options");
    }

    /** Tells whether a global variable set gives it a value. */
    public boolean hasGlobal() {
        return flag("has-global");
    }
}

package dev.waybill.tfe.nocode;

import dev.waybill.tfe.ApiObject;
import java.util.List;

/**
 * The values that one input of a no-code module is limited to.
 *
 * @since 0.2
 */
public final class VariableOption extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public VariableOption(ApiObject source) {
        super(source);
    }

    /** Returns the input's name. */
    public String variableName() {
        return text("variable-name");
    }

    /** Returns the input's type, such as {@code string}. */
    public String variableType() {
        return text("variable-type");
    }

    /** Returns the values to choose from. */
    public List<String> options() {
        return texts("options");
    }
}

package dev.waybill.tfe.registry;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import java.util.Optional;

/**
 * An input variable or an output of a module.
 *
 * @since 0.2
 */
public final class ModuleParameter extends View {
    ModuleParameter(Value attributes) {
        super(attributes);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns what it is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns an input's type, in HCL. */
    public Optional<String> type() {
        return optionalText("type");
    }

    /** Returns an input's default, as the registry writes it. */
    public Value defaultValue() {
        return json("default");
    }

    /** Tells whether it is an input with no default. */
    public boolean required() {
        return flag("required");
    }
}

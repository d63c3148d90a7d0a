package dev.waybill.tfe.registry;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import java.util.Optional;

/**
 * A version in a module's list of them.
 *
 * @since 0.2
 */
public final class ModuleVersionState extends View {
    ModuleVersionState(Value attributes) {
        super(attributes);
    }

    /** Returns the version number. */
    public String version() {
        return text("version");
    }

    /** Returns how far the server has got with its files. */
    public ModuleVersionStatus status() {
        return choice("status", ModuleVersionStatus::of);
    }

    /** Returns why its files were rejected. */
    public Optional<String> error() {
        return optionalText("error");
    }
}

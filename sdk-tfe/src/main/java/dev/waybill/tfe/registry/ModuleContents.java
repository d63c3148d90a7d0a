package dev.waybill.tfe.registry;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the registry found in a version of a module.
 *
 * @since 0.2
 */
public final class ModuleContents extends View {
    ModuleContents(Value attributes) {
        super(attributes);
    }

    /** Returns the version number. */
    public String version() {
        return text("version");
    }

    /** Returns all the module's version numbers. */
    public List<String> versions() {
        return texts("versions");
    }

    /** Returns what it is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns when the version was published. */
    public Optional<Instant> publishedAt() {
        return optionalTime("published_at");
    }

    /** Returns the readme, as Markdown. */
    public Optional<String> readme() {
        return optionalText("root.readme");
    }

    /** Returns its input variables. */
    public List<ModuleParameter> inputs() {
        return views("root.inputs", ModuleParameter::new);
    }

    /** Returns its outputs. */
    public List<ModuleParameter> outputs() {
        return views("root.outputs", ModuleParameter::new);
    }
}

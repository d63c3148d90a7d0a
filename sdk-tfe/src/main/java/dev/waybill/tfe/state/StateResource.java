package dev.waybill.tfe.state;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import java.util.Optional;

/** One resource block in a state, with the number of its instances. */
public final class StateResource extends View {
    StateResource(Value attributes) {
        super(attributes);
    }

    /** Returns the name from the block. */
    public String name() {
        return text("name");
    }

    /** Returns the resource type, with {@code data.} ahead of it for a data source. */
    public String type() {
        return text("type");
    }

    /** Returns how many instances it has. */
    public int count() {
        return integer("count");
    }

    /** Returns the module that declares it, which is {@code root} at the top. */
    public Optional<String> module() {
        return optionalText("module");
    }

    /** Returns the provider that manages it. */
    public Optional<String> provider() {
        return optionalText("provider");
    }
}

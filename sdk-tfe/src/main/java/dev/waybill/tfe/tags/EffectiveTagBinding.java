package dev.waybill.tfe.tags;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.util.function.Function;

/** A key and value in force on a project or workspace, whether set there or inherited. */
public final class EffectiveTagBinding extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public EffectiveTagBinding(ApiObject source) {
        super(source);
    }

    /** Returns the key. */
    public String key() {
        return text("key");
    }

    /** Returns the value; an empty string for a key alone. */
    public String value() {
        return optionalText("value").orElse("");
    }

    /** Tells whether the tag comes from the project, and so cannot be removed from the workspace. */
    public boolean isInherited() {
        return inheritedFrom().id().isPresent() || link("inherited-from").isPresent();
    }

    /** Returns the project that the tag comes from; empty if it is set directly or the server does not say. */
    public Related<ApiObject> inheritedFrom() {
        return related("inherited-from", Function.identity());
    }
}

package dev.waybill.tfe.runtasks;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import java.util.List;
import java.util.function.Function;

/** A ready-made run task offered by a partner. */
public final class RunTaskIntegration extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public RunTaskIntegration(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns the company that offers it. */
    public String provider() {
        return text("provider");
    }

    /** Returns what it does. */
    public String description() {
        return text("description");
    }

    /** Returns where to read about it. */
    public String homepage() {
        return text("homepage");
    }

    /** Returns the stages that it supports. */
    public List<Stage> stages() {
        return choices("stages", Stage::of);
    }

    /** Returns the settings that it asks for, each with its {@code paramId}, {@code name} and {@code kind}. */
    public List<Value> params() {
        return views("params", Function.identity());
    }
}

package dev.waybill.tfe;

import dev.waybill.core.Value;
import dev.waybill.tfe.internal.jsonapi.Relationship;
import java.util.List;
import java.util.function.Function;

/**
 * A reference from one object to any number of others. The ids usually come with every response, and the objects
 * themselves only when they are asked for as an include. Nothing here makes a request.
 *
 * @param <T> the model of the other objects
 */
public final class RelatedList<T> {
    private final Relationship relationship;
    private final Function<Value, T> model;

    RelatedList(Relationship relationship, Function<Value, T> model) {
        this.relationship = relationship;
        this.model = model;
    }

    /** Returns the others' ids in the server's order, or none if the server did not say. */
    public List<String> ids() {
        return relationship.member("id");
    }

    /** Tells whether {@link #values()} can answer: all were included, or the server said that there are none. */
    public boolean isLoaded() {
        return relationship.isLoaded();
    }

    /**
     * Returns the other objects in the server's order.
     *
     * @throws dev.waybill.core.WaybillException if they are not {@linkplain #isLoaded() loaded}
     */
    public List<T> values() {
        return relationship.objects().stream().map(model).toList();
    }

    @Override
    public String toString() {
        return relationship.toString();
    }
}

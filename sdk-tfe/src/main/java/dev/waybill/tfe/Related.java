package dev.waybill.tfe;

import dev.waybill.core.Value;
import dev.waybill.tfe.internal.jsonapi.Relationship;
import java.util.Optional;
import java.util.function.Function;

/**
 * A reference from one object to at most one other. The id usually comes with every response, and the object itself
 * only when it is asked for as an include. Nothing here makes a request.
 *
 * @param <T> the model of the other object
 */
public final class Related<T> {
    private final Relationship relationship;
    private final Function<Value, T> model;

    Related(Relationship relationship, Function<Value, T> model) {
        this.relationship = relationship;
        this.model = model;
    }

    /** Returns the other object's id, or empty if there is none or the server did not say. */
    public Optional<String> id() {
        return relationship.member("id").stream().findFirst();
    }

    /** Returns the API's name for the other object's kind, which tells apart those of a mixed relationship. */
    public Optional<String> resourceType() {
        return relationship.member("type").stream().findFirst();
    }

    /** Tells whether {@link #value()} can answer: the object was included, or the server said that there is none. */
    public boolean isLoaded() {
        return relationship.isLoaded();
    }

    /**
     * Returns the other object, or empty if the server said that there is none.
     *
     * @throws dev.waybill.core.WaybillException if it is not {@linkplain #isLoaded() loaded}
     */
    public Optional<T> value() {
        return relationship.objects().stream().findFirst().map(model);
    }

    @Override
    public String toString() {
        return relationship.toString();
    }
}

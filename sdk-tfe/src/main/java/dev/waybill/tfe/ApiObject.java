package dev.waybill.tfe;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.internal.jsonapi.Document;
import dev.waybill.tfe.internal.jsonapi.Relationship;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Something that the server keeps under a type and an id, as it was when read. Every model extends this class, and a
 * raw request returns it as it is.
 */
public class ApiObject extends View {
    private final Value resource;
    private final Document document;

    ApiObject(Value resource, Document document) {
        super(resource.find("attributes").orElse(Value.emptyMap()));
        this.resource = resource;
        this.document = document;
    }

    /** Starts a typed view of the same object, with the same related objects. */
    protected ApiObject(ApiObject source) {
        super(source.attributes());
        this.resource = source.resource;
        this.document = source.document;
    }

    /**
     * Reads a response body that holds one object under {@code data}, for instance to make a model for a test.
     *
     * @throws dev.waybill.core.InvalidInputException if it holds none
     */
    public static ApiObject of(Value document) {
        Document parsed = new Document(document);
        return new ApiObject(parsed.one(), parsed);
    }

    /** Returns the id by which the API's paths name this object. */
    public final String id() {
        return required("id", find(resource, "id").map(Document::idText));
    }

    /** Returns the API's name for this kind of object, such as {@code workspaces}. */
    public final String resourceType() {
        return required("type", find(resource, "type").map(Value::asString));
    }

    /** Returns the whole object as sent, with its relationships and links. It may hold secrets and signed URLs. */
    public final Value raw() {
        return resource;
    }

    /** Returns the to-one relationship with the given key, whether or not it has an accessor. */
    public final <T> Related<T> related(String key, Function<ApiObject, T> model) {
        return new Related<>(relationship(key), other -> model.apply(new ApiObject(other, document)));
    }

    /** Returns the to-many relationship with the given key, whether or not it has an accessor. */
    public final <T> RelatedList<T> relatedList(String key, Function<ApiObject, T> model) {
        return new RelatedList<>(relationship(key), other -> model.apply(new ApiObject(other, document)));
    }

    /** Reads one of the object's own links. */
    protected final Optional<String> link(String key) {
        return find(member("links"), key).map(Value::asString);
    }

    /**
     * Reads one of the object's own links that is a signed URL.
     *
     * @since 0.2
     */
    protected final Optional<Secret> secretLink(String key) {
        return link(key).filter(url -> !url.isEmpty()).map(Secret::of);
    }

    private Relationship relationship(String key) {
        Value relationship = find(member("relationships"), key).orElse(Value.emptyMap());
        List<Value> targets = relationship
                .find("data")
                .map(data -> data.isList() ? data.asList() : List.of(data))
                .orElse(List.of());
        return new Relationship(this, key, relationship.has("data"), targets, document);
    }

    private Value member(String name) {
        return resource.find(name).orElse(Value.emptyMap());
    }

    @Override
    final Value content() {
        return resource;
    }

    @Override
    public String toString() {
        return super.toString()
                + resource.find("id").map(id -> " " + Document.idText(id)).orElse("");
    }
}

package dev.waybill.tfe.internal.jsonapi;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JSON:API response: its primary objects, and the index on which relationships are joined. */
public final class Document {
    private final Value body;

    // Built on the first join, since most responses need none. A race only builds it twice.
    private volatile @Nullable Map<List<String>, Value> index;

    public Document(Value body) {
        this.body = body;
    }

    public Value one() {
        return data().filter(Value::isMap).orElseThrow(() -> lacks("an object"));
    }

    public List<Value> all() {
        return data().filter(Value::isList).orElseThrow(() -> lacks("a list")).asList();
    }

    /** Finds the object that a relationship points at. Some relationships embed it in place of an id. */
    Optional<Value> resolve(Value identifier) {
        return Optional.ofNullable(identifier.has("attributes") ? identifier : index().get(keyOf(identifier)));
    }

    /** A few objects have a number for an id. */
    public static String idText(Value id) {
        return id.isString() ? id.asString() : id.toJson();
    }

    private Map<List<String>, Value> index() {
        Map<List<String>, Value> built = index;
        if (built == null) {
            built = new HashMap<>();
            for (String member : List.of("included", "data")) {
                Value objects = body.find(member).orElse(Value.of(List.of()));
                for (Value resource : objects.isList() ? objects.asList() : List.of(objects)) {
                    built.put(keyOf(resource), resource);
                }
            }
            index = built;
        }
        return built;
    }

    private static List<String> keyOf(Value resource) {
        String type = resource.find("type").map(Value::asString).orElse("");
        // A workspace points at its outputs under one type, and they are included under either.
        return List.of(
                type.equals("workspace-outputs") ? "state-version-outputs" : type,
                resource.find("id").map(Document::idText).orElse(""));
    }

    private Optional<Value> data() {
        return body.isMap() ? body.find("data") : Optional.empty();
    }

    private static InvalidInputException lacks(String expected) {
        return new InvalidInputException("the document does not have " + expected + " under \"data\"");
    }
}

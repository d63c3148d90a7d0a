package dev.waybill.testkit.internal.tfe;

import dev.waybill.core.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One resource object of a request's document. */
final class Input {
    private final World world;
    private final Value data;

    Input(World world, Value data) {
        this.world = world;
        this.data = data;
    }

    String id() {
        return Documents.text(data, "id");
    }

    Map<String, Value> attributes() {
        return Documents.map(data, "attributes");
    }

    /** Whether the attribute was sent, even as null. */
    boolean has(String attribute) {
        return attributes().containsKey(attribute);
    }

    /** Empty if absent or null. */
    Optional<Value> attribute(String name) {
        return Optional.ofNullable(attributes().get(name)).filter(value -> !value.isNull());
    }

    String text(String name) {
        return attribute(name).map(Value::asString).orElse("");
    }

    /** The members of an attribute that is an object. */
    Map<String, Value> nested(String name) {
        return attribute(name).map(Value::asMap).orElse(Map.of());
    }

    /** Whether the relationship was sent with data, even null or empty. */
    boolean relates(String relationship) {
        Value given = Documents.map(data, "relationships").get(relationship);
        return given != null && given.isMap() && given.asMap().containsKey("data");
    }

    List<Input> entries(String relationship) {
        return data
                .find(Value.pathOf("relationships", relationship, "data"))
                .map(entries -> entries.isList() ? entries.asList() : List.of(entries))
                .orElse(List.of())
                .stream()
                .map(entry -> new Input(world, entry))
                .toList();
    }

    Optional<Resource> one(String relationship, String type) {
        return entries(relationship).stream().findFirst().map(entry -> entry.resolve(type));
    }

    Resource required(String relationship, String type) {
        return one(relationship, type).orElseThrow(() -> Refusal.invalid(relationship, "can't be blank"));
    }

    /** The targets, all of which must be in the organization. */
    List<Resource> many(String relationship, String type, Resource organization) {
        return entries(relationship).stream()
                .map(entry -> entry.resolve(type, organization))
                .toList();
    }

    Optional<Resource> one(String relationship, String type, Resource organization) {
        return many(relationship, type, organization).stream().findFirst();
    }

    Resource required(String relationship, String type, Resource organization) {
        return one(relationship, type, organization).orElseThrow(() -> Refusal.invalid(relationship, "can't be blank"));
    }

    String type() {
        return Documents.text(data, "type");
    }

    /** Lets the type be left out, as several documented requests do, but not be wrong. */
    Input expect(String type) {
        if (!type().isEmpty() && !type().equals(type)) {
            throw Refusal.unprocessable("The type must be " + type + ", not " + type());
        }
        return this;
    }

    Resource resolve(String type) {
        return world.get(type, expect(type).id());
    }

    Resource resolve(String type, Resource organization) {
        return Optional.of(resolve(type))
                .filter(found -> found.organization().is(organization))
                .orElseThrow(Refusal::notFound);
    }
}

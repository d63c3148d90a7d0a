package dev.waybill.testkit.internal.tfe.routing;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One resource object of a request's document. */
public final class Input {
    private final World world;
    private final Value data;

    public Input(World world, Value data) {
        this.world = world;
        this.data = data;
    }

    public String id() {
        return Documents.text(data, "id");
    }

    public Map<String, Value> attributes() {
        return Documents.map(data, "attributes");
    }

    /** Whether the attribute was sent, even as null. */
    public boolean has(String attribute) {
        return attributes().containsKey(attribute);
    }

    /** Empty if absent or null. */
    public Optional<Value> attribute(String name) {
        return Optional.ofNullable(attributes().get(name)).filter(value -> !value.isNull());
    }

    public String text(String name) {
        return attribute(name).map(Value::asString).orElse("");
    }

    /** The members of an attribute that is an object. */
    public Map<String, Value> nested(String name) {
        return attribute(name).map(Value::asMap).orElse(Map.of());
    }

    /** Whether the relationship was sent with data, even null or empty. */
    public boolean relates(String relationship) {
        Value given = Documents.map(data, "relationships").get(relationship);
        return given != null && given.isMap() && given.asMap().containsKey("data");
    }

    public List<Input> entries(String relationship) {
        return data
                .find(Value.pathOf("relationships", relationship, "data"))
                .map(entries -> entries.isList() ? entries.asList() : List.of(entries))
                .orElse(List.of())
                .stream()
                .map(entry -> new Input(world, entry))
                .toList();
    }

    public Optional<Resource> one(String relationship, String type) {
        return entries(relationship).stream().findFirst().map(entry -> entry.resolve(type));
    }

    public Resource required(String relationship, String type) {
        return one(relationship, type).orElseThrow(() -> Refusal.invalid(relationship, "can't be blank"));
    }

    /** The targets, all of which must be in the organization. */
    public List<Resource> many(String relationship, String type, Resource organization) {
        return entries(relationship).stream()
                .map(entry -> entry.resolve(type, organization))
                .toList();
    }

    public Optional<Resource> one(String relationship, String type, Resource organization) {
        return many(relationship, type, organization).stream().findFirst();
    }

    public Resource required(String relationship, String type, Resource organization) {
        return one(relationship, type, organization).orElseThrow(() -> Refusal.invalid(relationship, "can't be blank"));
    }

    public String type() {
        return Documents.text(data, "type");
    }

    /** Lets the type be left out, as several documented requests do, but not be wrong. */
    Input expect(String type) {
        if (!type().isEmpty() && !type().equals(type)) {
            throw Refusal.unprocessable("The type must be " + type + ", not " + type());
        }
        return this;
    }

    public Resource resolve(String type) {
        return world.get(type, expect(type).id());
    }

    public Resource resolve(String type, Resource organization) {
        return Optional.of(resolve(type))
                .filter(found -> found.organization().is(organization))
                .orElseThrow(Refusal::notFound);
    }
}

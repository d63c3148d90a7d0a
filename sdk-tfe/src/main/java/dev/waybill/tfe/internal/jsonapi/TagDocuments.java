package dev.waybill.tfe.internal.jsonapi;

import dev.waybill.core.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Writes tags as requests carry them: with their attributes in place of an id. */
public final class TagDocuments {
    private TagDocuments() {}

    public static List<Value> bindings(Map<String, String> tags) {
        return tags.entrySet().stream()
                .map(tag -> ofType("tag-bindings")
                        .with("attributes.key", tag.getKey())
                        .with("attributes.value", tag.getValue()))
                .toList();
    }

    public static List<Value> names(Collection<String> names) {
        return names.stream()
                .map(name -> ofType("tags").with("attributes.name", name))
                .toList();
    }

    /** An object of the given type that changes nothing but its tag bindings. */
    public static Value owner(String type, Map<String, String> tags) {
        return ofType(type).with("relationships.tag-bindings.data", bindings(tags));
    }

    private static Value ofType(String type) {
        return Value.emptyMap().with("type", type);
    }
}

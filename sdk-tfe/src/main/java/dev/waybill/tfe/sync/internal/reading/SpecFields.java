package dev.waybill.tfe.sync.internal.reading;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The rules that the operator's specs share. As in {@link Fields}, a problem is noted and a stand-in is returned.
 *
 * <p>A builder collects its settings in the manifest's own shape and goes through the same reader, so each rule is
 * written once.
 */
public final class SpecFields {
    private SpecFields() {}

    /** Notes a problem for each of these fields that is absent. */
    public static void require(Fields fields, String... keys) {
        Stream.of(keys).filter(key -> !fields.has(key)).forEach(key -> fields.problem(key, "is required"));
    }

    /** A nested map that must be there. */
    public static Optional<Fields> requiredObject(Fields parent, String key) {
        require(parent, key);
        return parent.object(key);
    }

    /** One of the allowed words, or empty if the field is absent. */
    public static Optional<String> oneOf(Fields fields, String key, String... allowed) {
        return fields.read(key, value -> oneOf(value, allowed));
    }

    public static String oneOf(Value value, String... allowed) {
        if (!List.of(allowed).contains(value.asString())) {
            throw value.invalid("must be one of " + String.join(", ", allowed));
        }
        return value.asString();
    }

    /** Text that matches the pattern, which {@code expected} puts in words that follow "must". */
    public static String matching(Value value, String pattern, String expected) {
        if (!value.asString().matches(pattern)) {
            throw value.invalid("must " + expected);
        }
        return value.asString();
    }

    /** Like {@link #matching}, for a field that must be there. */
    public static String requiredText(Fields fields, String key, String pattern, String expected) {
        require(fields, key);
        return fields.read(key, value -> matching(value, pattern, expected)).orElse("");
    }

    /** One of a permission's levels. The weakest, which comes first, is the default. */
    public static String level(Fields custom, String key, String... levels) {
        return oneOf(custom, key, levels).orElse(levels[0]);
    }

    /** A required name of letters, digits, hyphens and underscores, as organizations and workspaces have. */
    public static String name(Fields fields, String key) {
        require(fields, key);
        return fields.read(key, SpecFields::name).orElse("");
    }

    private static String name(Value value) {
        return matching(value, "[A-Za-z0-9_-]+", "be letters, digits, '-' and '_'");
    }

    /** {@code retain} if the field is absent. */
    public static DeletionPolicy deletionPolicy(Fields spec, String... allowed) {
        return oneOf(spec, "deletionPolicy", allowed).map(DeletionPolicy::of).orElse(DeletionPolicy.RETAIN);
    }

    /** {@code merge} if the field is absent. */
    public static ManagementPolicy managementPolicy(Fields spec) {
        return oneOf(spec, "managementPolicy", "merge", "owner")
                .map(ManagementPolicy::of)
                .orElse(ManagementPolicy.MERGE);
    }

    /** Reads {@code id} or {@code name} from this map, which may have other fields. */
    public static Ref ref(Fields fields, RefKind kind) {
        Optional<String> id = fields.read(
                "id",
                value -> matching(value, kind.idPrefix + "-[a-zA-Z0-9]+", "look like " + kind.idPrefix + "-a1B2c3"));
        Optional<String> name = fields.read(
                "name", value -> kind == RefKind.WORKSPACE ? name(value) : matching(value, ".*\\S.*", "not be blank"));
        if (fields.has("id") == fields.has("name")) {
            fields.problem("needs exactly one of id and name");
        }
        return id.map(Ref::byId).or(() -> name.map(Ref::byName)).orElse(Ref.byName(""));
    }

    public static Optional<Ref> ref(Fields parent, String key, RefKind kind) {
        return parent.object(key).map(fields -> ref(fields, kind));
    }

    public static Ref requiredRef(Fields parent, String key, RefKind kind) {
        return requiredObject(parent, key).map(fields -> ref(fields, kind)).orElse(Ref.byName(""));
    }

    /** Converts each item of a list, noting a problem for every one that is refused. */
    public static <T> List<T> each(Fields parent, String key, Function<Value, T> read) {
        return parent.read(key, Value::asList).orElse(List.of()).stream()
                .flatMap(item -> parent.read(key, list -> read.apply(item)).stream())
                .toList();
    }

    /** Reads a list of maps, of which no two may have the same {@code identity}. A blank identity is a stand-in. */
    public static <T> List<T> distinct(
            Fields parent, String key, Function<Fields, T> read, Function<T, Object> identity) {
        Set<Object> seen = new HashSet<>();
        return parent.objects(key).stream()
                .map(fields -> {
                    T item = read.apply(fields);
                    Object id = identity.apply(item);
                    if (!id.toString().isEmpty() && !seen.add(id)) {
                        fields.problem("repeats an earlier entry; remove one");
                    }
                    return item;
                })
                .toList();
    }

    public static List<Ref> refs(Fields parent, String key, RefKind kind) {
        return distinct(parent, key, fields -> ref(fields, kind), ref -> ref);
    }
}

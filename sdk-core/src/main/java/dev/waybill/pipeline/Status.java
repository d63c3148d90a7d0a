package dev.waybill.pipeline;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Conditions;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A status being put together. Like a builder it changes in place and is not thread-safe, so that code ported from
 * Kratix's other SDKs keeps its meaning. Nothing leaves the process until it is passed to {@link KratixSdk}. Paths are
 * those of {@link Value}.
 */
public final class Status {
    private Value content;

    private Status(Value content) {
        this.content = content;
    }

    /** A new status with no keys. */
    public static Status empty() {
        return new Status(Value.emptyMap());
    }

    /** Starts from a map. Null gives an empty status. */
    public static Status of(Value content) {
        return new Status(Resource.requireMap(content));
    }

    /**
     * What is at the path; everything for the empty one.
     *
     * @throws InvalidInputException if nothing is there
     */
    public Value get(String path) {
        return content.get(path);
    }

    /** What is at the path; empty if it is missing or null. */
    public Optional<Value> find(String path) {
        return content.find(path);
    }

    /**
     * Puts content, as {@link Value#of} takes it, at the path, making maps on the way. Kratix rounds whole numbers
     * above 2<sup>53</sup>, so pass those as text.
     *
     * @throws InvalidInputException if the path is empty or runs through something that is not a map or list
     */
    public Status set(String path, @Nullable Object value) {
        if (path.isEmpty() || path.equals(".")) {
            throw new InvalidInputException("The path to set in a status is empty; name a key");
        }
        content = content.with(path, value);
        return this;
    }

    /**
     * Removes what is at the path, if anything is. The live status keeps a top-level key that is merely left out; to
     * clear one there, set it to null.
     *
     * @throws InvalidInputException if the path is empty
     */
    public Status remove(String path) {
        content = content.without(path);
        return this;
    }

    /** Replaces the condition of the same type, or adds this one after the others. */
    public Status setCondition(Condition condition) {
        return set(Conditions.KEY, Conditions.merge(Conditions.in(content), List.of(condition.toValue())));
    }

    /** The condition of this type; empty if there is none. */
    public Optional<Condition> condition(String type) {
        for (Value entry : Conditions.in(content)) {
            if (type.equals(Conditions.typeOf(entry))) {
                return Optional.of(new Condition(entry));
            }
        }
        return Optional.empty();
    }

    /** The content, unless Kratix would fail on it or silently drop part of it. */
    Value toCheckedValue() {
        if (content.has("kratix")) {
            throw new InvalidInputException("A status may not have the key 'kratix', which Kratix keeps for itself;"
                    + " start from Status.empty() and set only your own keys");
        }
        for (Value entry : Conditions.in(content)) {
            if (Conditions.typeOf(entry) == null) {
                throw entry.invalid("has no 'type', so Kratix would drop it; give the condition one");
            }
        }
        return content;
    }

    /** The content as JSON. */
    @Override
    public String toString() {
        return content.toJson();
    }
}

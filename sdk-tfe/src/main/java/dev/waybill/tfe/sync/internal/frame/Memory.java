package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.core.Value;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The draft of a sync state, or one map within it. Keys are plain keys, not paths, and a map that becomes empty goes.
 * An edit made while planning is saved before the first change to the server, or not at all if the plan is not applied.
 */
public final class Memory {
    private final @Nullable Memory parent;
    private final String key;
    private Value root;

    public Memory(Value root) {
        this(null, "", root);
    }

    private Memory(@Nullable Memory parent, String key, Value root) {
        this.parent = parent;
        this.key = key;
        this.root = root;
    }

    /** A live view of the map under the key, which need not exist yet. */
    public Memory at(String key) {
        return new Memory(this, key, Value.NULL);
    }

    public Value value() {
        return parent == null ? root : parent.find(key).orElse(Value.emptyMap());
    }

    public Optional<Value> find(String key) {
        return value().find(Value.pathOf(key));
    }

    public Optional<String> text(String key) {
        return find(key).map(Value::asString);
    }

    public boolean has(String key) {
        return find(key).isPresent();
    }

    public Set<String> keys() {
        return value().asMap().keySet();
    }

    public boolean isEmpty() {
        return keys().isEmpty();
    }

    public void put(String key, Object content) {
        replace(value().with(Value.pathOf(key), content));
    }

    public void remove(String key) {
        replace(value().without(Value.pathOf(key)));
    }

    public void clear() {
        replace(Value.emptyMap());
    }

    public void replace(Value map) {
        if (parent == null) {
            root = map;
        } else if (map.asMap().isEmpty()) {
            parent.remove(key);
        } else {
            parent.put(key, map);
        }
    }
}

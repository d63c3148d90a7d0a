package dev.waybill.gitstate.internal.bucket;

import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Edits that are not in the bucket, on top of what is. */
final class Overlay implements Keys {
    private final Keys base;
    private final NavigableMap<String, Optional<Blob>> edited = new TreeMap<>();

    Overlay(Keys base) {
        this.base = base;
    }

    /** Null removes the object. */
    void set(String key, @Nullable Blob content) {
        edited.put(key, Optional.ofNullable(content));
    }

    void apply(List<Edit> edits) {
        edits.forEach(edit -> set(edit.path(), edit.after()));
    }

    @Override
    public @Nullable Blob get(String key) {
        Optional<Blob> own = edited.get(key);
        return own == null ? base.get(key) : own.orElse(null);
    }

    @Override
    public boolean keepsDirectory(String key) {
        return base.keepsDirectory(key);
    }

    @Override
    public SortedMap<String, String> list(String prefix) {
        SortedMap<String, String> tags = base.list(prefix);
        edited.tailMap(prefix).entrySet().stream()
                .takeWhile(edit -> edit.getKey().startsWith(prefix))
                .forEach(edit -> edit.getValue()
                        .ifPresentOrElse(
                                blob -> tags.put(edit.getKey(), blob.tag()), () -> tags.remove(edit.getKey())));
        return tags;
    }

    /** The net effect, sorted by path. */
    List<Edit> edits() {
        return edited.entrySet().stream()
                .map(edit -> new Edit(
                        edit.getKey(), base.get(edit.getKey()), edit.getValue().orElse(null)))
                .filter(edit -> !Blob.same(edit.before(), edit.after()))
                .toList();
    }
}

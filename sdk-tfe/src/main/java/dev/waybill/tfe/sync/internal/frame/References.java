package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.SyncSpec;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Turns one plan's references into ids.
 *
 * <p>The state remembers each name's id, and that is trusted for as long as the server still shows the id in use. So an
 * unchanged object costs no lookup even in a new process, while a team that was deleted and made again is found anew.
 */
public final class References {
    /** What a reference points to, as a message puts it. */
    public record Target(RefKind kind, Ref ref) {
        @Override
        public String toString() {
            return kind.noun + " " + Text.quote(ref.toString());
        }
    }

    private final Api api;
    private final PublicValues values;
    private final NameCache cache;
    private final SyncSpec spec;
    private final Memory remembered;
    private final Map<String, String> used = new LinkedHashMap<>();
    private final Set<Target> missing = new LinkedHashSet<>();

    References(Api api, PublicValues values, NameCache cache, SyncSpec spec, Memory remembered) {
        this.api = api;
        this.values = values;
        this.cache = cache;
        this.spec = spec;
        this.remembered = remembered;
    }

    /** Like {@link #find}, but a missing name fails the plan when it ends, together with any others. */
    public Optional<String> resolve(RefKind kind, Ref ref, Collection<String> idsInUse) {
        Optional<String> id = find(kind, ref, idsInUse);
        if (id.isEmpty()) {
            missing.add(new Target(kind, ref));
        }
        return id;
    }

    /** The id, or empty if nothing has the name. {@code idsInUse} are those that the server has just shown. */
    public Optional<String> find(RefKind kind, Ref ref, Collection<String> idsInUse) {
        return ref.name()
                .map(name ->
                        find(kind.idPrefix + "/" + name, idsInUse, () -> kind.findId(api, spec.organization(), name)))
                .orElseGet(ref::id);
    }

    /** The same for an id that is found some other way, and remembered under {@code key}. */
    public Optional<String> find(String key, Collection<String> idsInUse, Supplier<Optional<String>> lookup) {
        Optional<String> id = remembered.text(key).filter(idsInUse::contains).or(() -> cache.id(cacheKey(key), lookup));
        id.ifPresent(found -> used.put(key, found));
        return id;
    }

    public boolean allFound() {
        return missing.isEmpty();
    }

    /** Ends a plan: reports what is missing, and remembers only the names that the spec still has. */
    public void finish() {
        if (!missing.isEmpty()) {
            throw values.missing(spec, missing);
        }
        remembered.replace(Value.of(used));
    }

    /** After a failure, which a stale id may have caused. */
    void distrust() {
        used.keySet().forEach(key -> cache.forget(cacheKey(key)));
    }

    private String cacheKey(String key) {
        return spec.organization() + "/" + key;
    }
}

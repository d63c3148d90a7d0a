package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Points from a spec to another object of its organization, by id or by name. Immutable. */
public final class Ref {
    private final boolean byId;
    private final String text;

    private Ref(boolean byId, String text) {
        this.byId = byId;
        this.text = Objects.requireNonNull(text);
    }

    /** By an id such as {@code team-6p5jTwJQXwqZBncC}. */
    public static Ref byId(String id) {
        return new Ref(true, id);
    }

    /** By a name, which is looked up once. The link then stays with that object, even if it is renamed. */
    public static Ref byName(String name) {
        return new Ref(false, name);
    }

    /** The id, if that is what was given. */
    public Optional<String> id() {
        return byId ? Optional.of(text) : Optional.empty();
    }

    /** The name, if that is what was given. */
    public Optional<String> name() {
        return byId ? Optional.empty() : Optional.of(text);
    }

    /** As in a manifest. */
    Value toValue() {
        return Value.emptyMap().with(byId ? "id" : "name", text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Ref that && byId == that.byId && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** The id or the name. */
    @Override
    public String toString() {
        return Text.oneLine(text);
    }
}

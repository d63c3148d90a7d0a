package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.internal.jsonapi.Timestamps;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Typed accessors over a JSON object that the server sent. Views are immutable and make no requests.
 *
 * <p>A field is decoded when it is read, so one that is missing or of an unexpected type fails its own accessor, with
 * a {@link WaybillException} that names the key, and no other. Where the server leaves a field out or sends null, a
 * {@code boolean} reads as false, a list as empty and an {@code Optional} as empty. {@code toString} shows no values.
 *
 * <p>The protected readers take a key, or keys joined by dots to reach into nested objects.
 */
public abstract class View {
    private final Value attributes;

    /** Starts a view of the given JSON object. */
    protected View(Value attributes) {
        this.attributes = attributes;
    }

    /** Returns the fields as sent, including those with no accessor. They may hold secrets and signed URLs. */
    public final Value attributes() {
        return attributes;
    }

    /** Reads a string that the server always sends. */
    protected final String text(String key) {
        return required(key, optionalText(key));
    }

    /** Reads a string that may be absent or null. */
    protected final Optional<String> optionalText(String key) {
        return read(key, "a string", Value::asString);
    }

    /** Reads a list of strings. */
    protected final List<String> texts(String key) {
        return read(key, "a list of strings", Value::asStringList).orElse(List.of());
    }

    /** Reads a boolean, which is false when absent or null. */
    protected final boolean flag(String key) {
        return optionalFlag(key).orElse(false);
    }

    /** Reads a boolean whose absence means something other than false. */
    protected final Optional<Boolean> optionalFlag(String key) {
        return read(key, "true or false", Value::asBoolean);
    }

    /** Reads a whole number that the server always sends. */
    protected final int integer(String key) {
        return required(key, optionalInteger(key));
    }

    /** Reads a whole number that may be absent or null. */
    protected final Optional<Integer> optionalInteger(String key) {
        return read(key, "a whole number", Value::asInt);
    }

    /** Reads a time that the server always sends, in any of the API's formats. */
    protected final Instant time(String key) {
        return required(key, optionalTime(key));
    }

    /** Reads a time that may be absent or null. */
    protected final Optional<Instant> optionalTime(String key) {
        return read(key, "a time", value -> Timestamps.parse(value.asString()));
    }

    /** Reads an object of times, in its order and without those that are null. */
    protected final Map<String, Instant> times(String key) {
        return read(key, "an object of times", Timestamps::parseAll).orElse(Map.of());
    }

    /** Reads a token or a signed URL, which is absent when null or blank. */
    protected final Optional<Secret> secret(String key) {
        return optionalText(key).filter(text -> !text.isEmpty()).map(Secret::of);
    }

    /** Reads one of an open set of constants that the server always sends. */
    protected final <T> T choice(String key, Function<String, T> of) {
        return of.apply(text(key));
    }

    /** Reads one of an open set of constants that may be absent or null. */
    protected final <T> Optional<T> optionalChoice(String key, Function<String, T> of) {
        return optionalText(key).map(of);
    }

    /** Reads a list of constants. */
    protected final <T> List<T> choices(String key, Function<String, T> of) {
        return texts(key).stream().map(of).toList();
    }

    /** Reads a nested object, which has no fields when absent or null. */
    protected final <T> T view(String key, Function<Value, T> view) {
        return optionalView(key, view).orElseGet(() -> view.apply(Value.emptyMap()));
    }

    /** Reads a nested object whose absence means something. */
    protected final <T> Optional<T> optionalView(String key, Function<Value, T> view) {
        return read(key, "an object", view);
    }

    /** Reads a list of nested objects. */
    protected final <T> List<T> views(String key, Function<Value, T> view) {
        return read(key, "a list", list -> list.asList().stream().map(view).toList())
                .orElse(List.of());
    }

    /** Reads JSON of any shape, which is {@link Value#NULL} when absent. */
    protected final Value json(String key) {
        return find(attributes, key).orElse(Value.NULL);
    }

    /**
     * Reads a field with a decoder of the subclass's own.
     *
     * @param expected completes "the server sent something other than ..." when the decoder rejects the field
     */
    protected final <T> Optional<T> read(String key, String expected, Function<Value, T> decoder) {
        Optional<Value> field = find(attributes, key);
        try {
            return field.map(decoder);
        } catch (InvalidInputException | IllegalArgumentException rejected) {
            // Without its cause, which may quote a secret.
            throw unreadable(key, "the server sent something other than " + expected);
        }
    }

    /** Insists on a field that was read as optional. */
    protected final <T> T required(String key, Optional<T> field) {
        return field.orElseThrow(() -> unreadable(key, "the server did not send it"));
    }

    final Optional<Value> find(Value object, String key) {
        if (!object.isMap()) {
            throw unreadable(key, "the server did not send an object");
        }
        // Some fields come in snake case from some releases.
        return object.find(key).or(() -> object.find(key.replace('-', '_')));
    }

    final WaybillException unreadable(String key, String cause) {
        return new WaybillException("Cannot read \"" + key + "\" of " + this + ": " + cause
                + ". See attributes() for what this server's release sends.");
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof View view
                && getClass() == view.getClass()
                && content().equals(view.content());
    }

    @Override
    public final int hashCode() {
        return content().hashCode();
    }

    Value content() {
        return attributes;
    }

    @Override
    public String toString() {
        return getClass().getSimpleName();
    }
}

package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One output of a Terraform root. A sensitive one gives up its value only through {@link #reveal} and {@link #secret}. */
public final class Output {
    private final String name;
    private final Value value;
    private final boolean sensitive;
    private final @Nullable Value type;

    private Output(String name, Value value, boolean sensitive, @Nullable Value type) {
        this.name = requireNonNull(name, "name");
        this.value = value;
        this.sensitive = sensitive;
        this.type = type;
    }

    /** An output that may be shown. The value is anything that {@link Value#of} takes. */
    public static Output of(String name, @Nullable Object value) {
        return new Output(name, Value.of(value), false, null);
    }

    /** An output that must not be shown. The value is a {@link Secret}, or anything that {@link Value#of} takes. */
    public static Output sensitive(String name, @Nullable Object value) {
        return new Output(name, Value.of(value instanceof Secret secret ? secret.reveal() : value), true, null);
    }

    /** A copy with Terraform's type. */
    public Output withType(Value type) {
        return new Output(name, value, sensitive, type);
    }

    /** The name in the root module. */
    public String name() {
        return name;
    }

    /** Whether the root module marks the output as sensitive. */
    public boolean isSensitive() {
        return sensitive;
    }

    /** Terraform's type in its JSON form, such as {@code ["list","string"]}; empty if the engine did not say. */
    public Optional<Value> type() {
        return Optional.ofNullable(type);
    }

    /**
     * The value, which is safe to show.
     *
     * @throws InvalidInputException if the output is sensitive
     */
    public Value value() {
        if (sensitive) {
            throw new InvalidInputException(
                    "Output " + Text.quote(name) + " is sensitive; read it with secret() or reveal()");
        }
        return value;
    }

    /** The {@link #value()} as text: a string as it is, and anything else as compact JSON. */
    public String text() {
        return textOf(value());
    }

    /** The value in the form of {@link #text()}, sensitive or not. */
    public Secret secret() {
        return Secret.of(textOf(value));
    }

    /** The value, sensitive or not. Keeping it out of logs is now the caller's job. */
    public Value reveal() {
        return value;
    }

    private static String textOf(Value value) {
        return value.isString() ? value.asString() : value.toJson();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Output that
                && name.equals(that.name)
                && sensitive == that.sensitive
                && value.equals(that.value);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, sensitive);
    }

    @Override
    public String toString() {
        return name + " = " + (sensitive ? secret() : value);
    }
}

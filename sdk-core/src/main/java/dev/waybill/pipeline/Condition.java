package dev.waybill.pipeline;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One entry of a status's {@code conditions}, such as {@code Ready}. Immutable. Fields it does not know are kept. */
public final class Condition {
    private final Value fields;

    Condition(Value fields) {
        this.fields = fields;
    }

    /** A condition that is {@code True} or {@code False}. */
    public static Condition of(String type, boolean holds) {
        return of(type, holds ? "True" : "False");
    }

    /** A condition that is {@code Unknown}, as while something is under way. */
    public static Condition unknown(String type) {
        return of(type, "Unknown");
    }

    private static Condition of(String type, String status) {
        if (type.isEmpty()) {
            throw new InvalidInputException("A condition's type is empty; name it, for example Ready");
        }
        return new Condition(Value.emptyMap().with("type", type).with("status", status));
    }

    /** A copy with a reason for programs to read, by convention one word in CamelCase. */
    public Condition withReason(String reason) {
        return new Condition(fields.with("reason", reason));
    }

    /** A copy with a message for people. */
    public Condition withMessage(String message) {
        return new Condition(fields.with("message", message));
    }

    /** A copy that says when the status last changed, to the second, as Kubernetes keeps it. */
    public Condition withLastTransitionTime(Instant time) {
        return new Condition(fields.with("lastTransitionTime", time.truncatedTo(ChronoUnit.SECONDS)));
    }

    /** Unique among a status's conditions. */
    public String type() {
        return fields.get("type").asString();
    }

    /** {@code True}, {@code False} or {@code Unknown}, which a condition with no status counts as. */
    public String status() {
        return fields.find("status").map(Value::asString).orElse("Unknown");
    }

    /** Empty if none was given. */
    public Optional<String> reason() {
        return fields.find("reason").map(Value::asString);
    }

    /** Empty if none was given. */
    public Optional<String> message() {
        return fields.find("message").map(Value::asString);
    }

    /** Empty if none was given. */
    public Optional<Instant> lastTransitionTime() {
        return fields.find("lastTransitionTime").map(Value::asInstant);
    }

    Value toValue() {
        return fields;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Condition condition && fields.equals(condition.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return fields.toJson();
    }
}

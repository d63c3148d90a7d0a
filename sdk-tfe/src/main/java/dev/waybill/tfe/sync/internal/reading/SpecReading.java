package dev.waybill.tfe.sync.internal.reading;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.sync.ManagementPolicy;
import java.util.Optional;
import java.util.function.Function;

/** A spec being read, from a manifest or from a builder, with the ways in which the two mean different things. */
public interface SpecReading {
    /**
     * Reads what a builder collected: a manifest's {@code spec}, with {@code paused} and {@code adopt} among its fields.
     *
     * @throws InvalidInputException listing every problem, as {@code origin: field}
     */
    static <T> T ofBuilder(Value collected, String origin, Function<SpecReading, T> read) {
        record Built(
                Fields spec,
                Value content,
                boolean manifest,
                ManagementPolicy policy,
                String organization,
                boolean paused,
                boolean adopt)
                implements SpecReading {}
        Fields spec = Fields.of(Json.parse("{}", origin).with("", collected)); // A copy keeps the origin.
        T result = read.apply(new Built(
                spec,
                collected,
                false,
                SpecFields.managementPolicy(spec),
                SpecFields.name(spec, "organization"),
                spec.bool("paused").orElse(false),
                spec.bool("adopt").orElse(false)));
        spec.finish();
        return result;
    }

    Fields spec();

    /** The spec as it was given. It may hold secrets. */
    Value content();

    boolean manifest();

    /** What becomes of the members of a list that the spec does not have. */
    ManagementPolicy policy();

    String organization();

    boolean paused();

    boolean adopt();

    /** In a manifest, a section that is left out is an empty one. From a builder it is not managed at all. */
    default boolean declares(String section) {
        spec().ignore(section);
        return manifest() || spec().has(section);
    }

    /** A field's value, or else the operator's default if this is a manifest. */
    default <T> Optional<T> orDefault(Optional<T> given, T operatorDefault) {
        return manifest() ? Optional.of(given.orElse(operatorDefault)) : given;
    }
}

package dev.waybill.tfe.sync;

import dev.waybill.core.internal.Fields;
import java.util.Optional;
import java.util.function.Function;

/**
 * A workspace's spec being read, with the ways in which a manifest and a builder mean different things.
 *
 * @param valueFrom fetches a variable's {@code valueFrom}, noting any problem in its fields
 */
record WorkspaceReading(
        Fields spec, boolean manifest, ManagementPolicy policy, Function<Fields, Optional<String>> valueFrom) {

    /** In a manifest, a section that is left out is an empty one. From a builder it is not managed at all. */
    boolean declares(String section) {
        spec.ignore(section);
        return manifest || spec.has(section);
    }

    /** A field's value, or else the operator's default if this is a manifest. */
    <T> Optional<T> orDefault(Optional<T> given, T operatorDefault) {
        return manifest ? Optional.of(given.orElse(operatorDefault)) : given;
    }
}

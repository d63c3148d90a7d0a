package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.Choice;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that happened while a unit worked. Immutable; {@code toString} gives a line fit for a console. */
public final class ProgressEvent {
    private final Kind kind;
    private final String message;
    private final @Nullable String unit;
    private final @Nullable String address;
    private final @Nullable Diagnostic diagnostic;

    private ProgressEvent(
            Kind kind,
            String message,
            @Nullable String unit,
            @Nullable String address,
            @Nullable Diagnostic diagnostic) {
        this.kind = requireNonNull(kind, "kind");
        this.message = requireNonNull(message, "message");
        this.unit = unit;
        this.address = address;
        this.diagnostic = diagnostic;
    }

    /** An event with a message, from which the caller has removed secrets. */
    public static ProgressEvent of(Kind kind, String message) {
        return new ProgressEvent(kind, message, null, null, null);
    }

    /** An event that reports an error or a warning. */
    public static ProgressEvent of(Diagnostic diagnostic) {
        return new ProgressEvent(
                Kind.DIAGNOSTIC,
                diagnostic.toString(),
                null,
                diagnostic.address().orElse(null),
                diagnostic);
    }

    /** A copy that names the unit. */
    public ProgressEvent withUnit(String unit) {
        return new ProgressEvent(kind, message, unit, address, diagnostic);
    }

    /** A copy that names a resource. */
    public ProgressEvent withAddress(String address) {
        return new ProgressEvent(kind, message, unit, address, diagnostic);
    }

    /** What sort of thing happened. */
    public Kind kind() {
        return kind;
    }

    /** A description for a person. */
    public String message() {
        return message;
    }

    /** The unit's name; present when the unit runs in a graph. */
    public Optional<String> unit() {
        return Optional.ofNullable(unit);
    }

    /** The resource concerned, if there is one. */
    public Optional<String> address() {
        return Optional.ofNullable(address);
    }

    /** The error or warning; present for {@link Kind#DIAGNOSTIC}. */
    public Optional<Diagnostic> diagnostic() {
        return Optional.ofNullable(diagnostic);
    }

    @Override
    public String toString() {
        return unit == null ? message : "[" + unit + "] " + message;
    }

    /** The message types of Terraform's machine-readable output, known or not, and a few of Waybill's own. */
    public static final class Kind extends Choice {
        /** The unit or its run moved to another phase. */
        public static final Kind STATUS = of("status");

        /** A person has to act; the message says where. */
        public static final Kind NEEDS_PERSON = of("needs_person");

        /** A line with no more specific type. */
        public static final Kind LOG = of("log");

        /** An error or a warning. */
        public static final Kind DIAGNOSTIC = of("diagnostic");

        /** The plan will change a resource. */
        public static final Kind PLANNED_CHANGE = of("planned_change");

        /** The counts at the end of a plan or an apply. */
        public static final Kind CHANGE_SUMMARY = of("change_summary");

        /** Work on a resource began. */
        public static final Kind APPLY_START = of("apply_start");

        /** Work on a resource succeeded. */
        public static final Kind APPLY_COMPLETE = of("apply_complete");

        /** Work on a resource failed. */
        public static final Kind APPLY_ERRORED = of("apply_errored");

        private Kind(String value) {
            super(value);
        }

        /** The kind with this text, whether or not it has a constant. */
        public static Kind of(String value) {
            return new Kind(value);
        }
    }
}

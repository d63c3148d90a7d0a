package dev.waybill.terraform;

import dev.waybill.core.WaybillException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Terraform could not plan, apply or destroy. Engines subclass it for failures that carry more. */
public class UnitException extends WaybillException {
    private static final long serialVersionUID = 1L;

    private final transient List<Diagnostic> diagnostics;

    /** A failure that Terraform said nothing about. */
    public UnitException(String message) {
        this(message, List.of(), null);
    }

    /** A failure whose message is followed by each of Terraform's errors that it does not already quote. */
    public UnitException(String message, List<Diagnostic> diagnostics, @Nullable Throwable cause) {
        super(withErrors(message, diagnostics), cause);
        this.diagnostics = List.copyOf(diagnostics);
    }

    /** Terraform's errors and warnings, in the order in which it gave them. */
    public List<Diagnostic> diagnostics() {
        return diagnostics == null ? List.of() : diagnostics;
    }

    private static String withErrors(String message, List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .filter(Diagnostic::isError)
                .map(Diagnostic::toString)
                .filter(error -> !message.contains(error))
                .map(error -> "\n" + error)
                .collect(Collectors.joining("", message, ""));
    }
}

package dev.waybill.tfe.stacks;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/**
 * An error or a warning about a stack.
 *
 * @since 0.2
 */
public final class StackDiagnostic extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public StackDiagnostic(ApiObject source) {
        super(source);
    }

    /** Returns {@code error} or {@code warning}. */
    public String severity() {
        return text("severity");
    }

    /** Returns the problem in brief. */
    public String summary() {
        return text("summary");
    }

    /** Returns the problem in full. */
    public Optional<String> detail() {
        return optionalText("detail");
    }

    /** Returns Terraform's own diagnostics, with their places in the source. */
    public Value diags() {
        return json("diags");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }
}

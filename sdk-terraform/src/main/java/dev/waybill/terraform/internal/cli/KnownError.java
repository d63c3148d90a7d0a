package dev.waybill.terraform.internal.cli;

import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.UnitException;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The errors that change what the engine or a flow does next. Terraform gives an error no code, in {@code -json} or otherwise, and
 * exits with 1 for all of them, so the wording is all that there is to go by.
 */
public enum KnownError {
    /** The state was written between the plan and its apply. */
    STALE_PLAN(Diagnostic::summary, "^Saved plan "),
    MISSING_VARIABLE(Diagnostic::summary, "^No value for required variable"),
    UNREADABLE_MODULE(Diagnostic::summary, "Unreadable module directory"),
    /** A module that configures a provider was called with {@code count}, {@code for_each} or {@code depends_on}. */
    MODULE_HAS_PROVIDER(Diagnostic::summary, "incompatible with count, for_each"),
    NEEDS_INIT(Diagnostic::toString, "(terraform|tofu)\\s+init|plugins are not installed"),
    NO_DEFAULT_WORKSPACE(
            Diagnostic::toString,
            "workspace\\s+\"default\"\\s+does\\s+not\\s+exist|No existing workspaces|Invalid workspaces configuration"),
    WRONG_CHECKSUMS(Diagnostic::toString, "checksums");

    @SuppressWarnings("ImmutableEnumChecker") // Each is a reference to a getter.
    private final Function<Diagnostic, String> part;

    private final Pattern wording;

    KnownError(Function<Diagnostic, String> part, String wording) {
        this.part = part;
        this.wording = Pattern.compile(wording);
    }

    public boolean isIn(UnitException failure) {
        return isIn(failure.diagnostics());
    }

    public boolean isIn(List<Diagnostic> diagnostics) {
        return diagnostics.stream().map(part).anyMatch(wording.asPredicate());
    }
}

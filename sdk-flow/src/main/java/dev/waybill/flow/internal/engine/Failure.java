package dev.waybill.flow.internal.engine;

import dev.waybill.core.internal.Masker;
import dev.waybill.flow.internal.files.Footprint;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.internal.cli.KnownError;
import java.util.List;
import java.util.stream.Collectors;

/** Why Terraform failed in a root. A provider's error can repeat a secret, so its words leave here masked. */
public record Failure(List<Diagnostic> errors, String summary, Masker masker) {
    private static final int MOST_ERRORS = 5;
    private static final int LONGEST_ERROR = 2000;

    /** The errors that are one request's own or, if there are none, all of them. */
    public String wordsFor(Footprint request) {
        List<Diagnostic> own = request.errorsAmong(errors);
        return words(own.isEmpty() ? errors : own);
    }

    public String words() {
        return words(errors);
    }

    public boolean names(Footprint request) {
        return !request.errorsAmong(errors).isEmpty();
    }

    /** Whether a module that is called by its path is not there. */
    public boolean missesAModule() {
        return KnownError.UNREADABLE_MODULE.isIn(errors);
    }

    /** Whether a variable of the root was given no value. */
    public boolean missesAVariable() {
        return KnownError.MISSING_VARIABLE.isIn(errors);
    }

    private String words(List<Diagnostic> shown) {
        if (shown.isEmpty()) {
            return masker.mask(summary);
        }
        return shown.stream()
                .limit(MOST_ERRORS)
                .map(error -> masker.mask(error.toString()))
                .map(text -> text.length() > LONGEST_ERROR ? text.substring(0, LONGEST_ERROR) + "..." : text)
                .collect(Collectors.joining(
                        "\n", "", shown.size() > MOST_ERRORS ? "\nand " + (shown.size() - MOST_ERRORS) + " more" : ""));
    }
}

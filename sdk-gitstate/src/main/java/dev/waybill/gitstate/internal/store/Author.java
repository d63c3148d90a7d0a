package dev.waybill.gitstate.internal.store;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.util.regex.Pattern;

/** A commit's author or committer. */
public record Author(String name, String email) {
    private static final Pattern BREAKS_A_COMMIT = Pattern.compile("[<>\\p{Cntrl}]");

    public Author {
        if (name.isBlank() || BREAKS_A_COMMIT.matcher(name + email).find()) {
            throw new InvalidInputException("Git cannot record the author " + Text.quote(name) + " with the address "
                    + Text.quote(email) + ". Give a name, and leave out '<', '>' and control characters.");
        }
    }
}

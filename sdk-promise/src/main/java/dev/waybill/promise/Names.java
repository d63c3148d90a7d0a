package dev.waybill.promise;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.LabelSyntax;
import dev.waybill.core.internal.Text;

/** The names that Kubernetes takes. Each check returns its argument; {@code what} starts the refusal. */
final class Names {
    private Names() {}

    static String label(String what, String name) {
        return require(
                name.matches("[a-z]([-a-z0-9]{0,61}[a-z0-9])?"),
                what,
                name,
                "at most 63 lower-case letters, digits and '-', starting with a letter");
    }

    static String group(String name) {
        return require(
                LabelSyntax.isSubdomain(name) && name.contains("."),
                "The group",
                name,
                "a domain such as platform.example.com");
    }

    static String kind(String name) {
        return require(
                name.matches("[A-Z][A-Za-z0-9]{0,58}"),
                "The kind",
                name,
                "at most 59 letters and digits, starting with a capital");
    }

    private static String require(boolean fits, String what, String name, String rule) {
        if (!fits) {
            throw new InvalidInputException(what + " " + Text.quote(name) + " must be " + rule);
        }
        return name;
    }
}

package dev.waybill.scheduling;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.LabelSyntax;
import dev.waybill.core.internal.Text;
import java.util.regex.Pattern;

/** Kubernetes' rules for object names. Kratix also uses most of these names as label values, hence 63 characters. */
final class Names {
    private static final int LABEL_LENGTH = 63;
    private static final int SUBDOMAIN_LENGTH = 253;
    private static final String DNS_LABEL = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?";
    private static final Pattern NAMESPACE = Pattern.compile(DNS_LABEL);
    private static final Pattern SUBDOMAIN = Pattern.compile(DNS_LABEL + "(?:\\." + DNS_LABEL + ")*");

    private Names() {}

    static String promise(String name) {
        return subdomain("Promise name", name, LABEL_LENGTH);
    }

    static String resource(String name) {
        return subdomain("request name", name, LABEL_LENGTH);
    }

    static String destination(String name) {
        return subdomain("destination name", name, SUBDOMAIN_LENGTH);
    }

    static String stateStore(String name) {
        return subdomain("state store name", name, SUBDOMAIN_LENGTH);
    }

    static String work(String name) {
        return subdomain("work name", name, SUBDOMAIN_LENGTH);
    }

    static String namespace(String name) {
        checkLength("namespace", name, LABEL_LENGTH);
        if (!NAMESPACE.matcher(name).matches()) {
            throw invalid("namespace", name, "lower-case letters, digits and '-'");
        }
        return name;
    }

    static String pipeline(String name) {
        checkLength("pipeline name", name, LABEL_LENGTH);
        if (name.isEmpty() || !LabelSyntax.isValue(name)) {
            throw invalid("pipeline name", name, "letters, digits, '-', '_' and '.'");
        }
        return name;
    }

    private static String subdomain(String what, String name, int limit) {
        checkLength(what, name, limit);
        if (!SUBDOMAIN.matcher(name).matches()) {
            throw invalid(what, name, "lower-case letters, digits, '-' and '.'");
        }
        return name;
    }

    private static void checkLength(String what, String name, int limit) {
        if (name.length() > limit) {
            throw new InvalidInputException("The %s %s has %d characters. Shorten it to at most %d."
                    .formatted(what, Text.quote(name), name.length(), limit));
        }
    }

    private static InvalidInputException invalid(String what, String name, String alphabet) {
        return new InvalidInputException("The %s %s is not valid. Use %s, with a letter or digit at both ends."
                .formatted(what, Text.quote(name), alphabet));
    }
}

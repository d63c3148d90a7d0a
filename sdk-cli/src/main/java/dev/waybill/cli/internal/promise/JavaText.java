package dev.waybill.cli.internal.promise;

import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** Any text as Java source. */
final class JavaText {
    /** A record's accessor cannot take the name of one of these methods of {@code Object}. */
    private static final Set<String> INHERITED =
            Set.of("clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]+");

    private JavaText() {}

    /** Every escape that JSON has for a string is Java's too. */
    static String literal(String text) {
        return Value.of(text).toJson();
    }

    /** In upper camel case, and ASCII, so that a class file can have it as its name in any locale. Adds it to the taken. */
    static String typeName(String text, Set<String> taken) {
        String name = camel(text);
        return unique(SourceVersion.isName(name) ? name : "Field" + name, taken);
    }

    /** In lower camel case. Adds it to the taken. */
    static String memberName(String text, Set<String> taken) {
        String upper = camel(text);
        String name = upper.isEmpty() ? "" : Character.toLowerCase(upper.charAt(0)) + upper.substring(1);
        if (!SourceVersion.isIdentifier(name)) {
            name = "field" + upper;
        } else if (!SourceVersion.isName(name) || INHERITED.contains(name)) {
            name += "Value";
        }
        return unique(name, taken);
    }

    /** {@code platform.example.com} gives {@code com.example.platform}. */
    static String packageOf(String domain) {
        List<String> parts = new ArrayList<>();
        for (String part : domain.replace('-', '_').split("\\.", -1)) {
            parts.add(0, SourceVersion.isName(part) && !part.equals("java") ? part : "_" + part);
        }
        return String.join(".", parts);
    }

    private static String camel(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> Character.toUpperCase(word.group().charAt(0))
                        + word.group().substring(1))
                .collect(Collectors.joining());
    }

    /** Whatever the case, which some file systems ignore. */
    private static String unique(String wanted, Set<String> taken) {
        String name = wanted;
        for (int number = 2; !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
            name = wanted + number;
        }
        return name;
    }
}

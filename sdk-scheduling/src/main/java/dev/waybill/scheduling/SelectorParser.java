package dev.waybill.scheduling;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.scheduling.Requirement.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text form of a Kubernetes label selector, with one token of lookahead. */
final class SelectorParser {
    private static final String END = "";
    private static final String SYMBOLS = "=!(),<>";
    private static final Pattern TOKEN = Pattern.compile("[=!]=|[" + SYMBOLS + "]|[^" + SYMBOLS + " \t\r\n]+");

    private final Matcher tokens;
    private String token = END;

    private SelectorParser(String text) {
        tokens = TOKEN.matcher(text);
    }

    static List<Requirement> parse(String text) {
        try {
            return new SelectorParser(text).requirements();
        } catch (InvalidInputException e) {
            throw new InvalidInputException("Label selector " + Text.quote(text) + ": " + e.getMessage(), e);
        }
    }

    private List<Requirement> requirements() {
        advance();
        List<Requirement> requirements = new ArrayList<>();
        if (!token.equals(END)) {
            do {
                requirements.add(requirement());
            } while (accept(","));
        }
        expect(END, "',' or the end");
        return requirements;
    }

    private Requirement requirement() {
        boolean negated = accept("!");
        if (!atWord()) {
            throw expected("a label key");
        }
        String key = advance();
        if (negated || token.equals(",") || token.equals(END)) {
            return Requirement.of(key, negated ? Operator.DOES_NOT_EXIST : Operator.EXISTS, List.of());
        }
        Operator operator = switch (token) {
            case "=", "==", "in" -> Operator.IN;
            case "!=", "notin" -> Operator.NOT_IN;
            case ">" -> Operator.GREATER_THAN;
            case "<" -> Operator.LESS_THAN;
            default -> throw expected("one of =, ==, !=, in, notin, > and <");
        };
        boolean takesSet = atWord();
        advance();
        return Requirement.of(key, operator, takesSet ? valueSet() : List.of(value()));
    }

    private List<String> valueSet() {
        expect("(", "'('");
        List<String> values = new ArrayList<>();
        do {
            values.add(value());
        } while (accept(","));
        expect(")", "',' or ')'");
        return values;
    }

    /** A value that is left out is the empty one. */
    private String value() {
        if (atWord()) {
            return advance();
        }
        if (token.equals(",") || token.equals(")") || token.equals(END)) {
            return "";
        }
        throw expected("a value");
    }

    private boolean atWord() {
        return !token.equals(END) && SYMBOLS.indexOf(token.charAt(0)) < 0;
    }

    private boolean accept(String wanted) {
        boolean found = token.equals(wanted);
        if (found) {
            advance();
        }
        return found;
    }

    private void expect(String wanted, String description) {
        if (!accept(wanted)) {
            throw expected(description);
        }
    }

    /** Moves on, and returns the token that was current. */
    private String advance() {
        String passed = token;
        token = tokens.find() ? tokens.group() : END;
        return passed;
    }

    private InvalidInputException expected(String description) {
        String found = token.equals(END) ? "the end" : Text.quote(token) + " at character " + (tokens.start() + 1);
        return new InvalidInputException("expected " + description + ", but found " + found + ".");
    }
}

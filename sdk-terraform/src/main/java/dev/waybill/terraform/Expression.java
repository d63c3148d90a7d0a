package dev.waybill.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.terraform.internal.hcl.Arguments;
import dev.waybill.terraform.internal.hcl.Hcl;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something for Terraform to evaluate. In a {@link TerraformConfiguration} nothing else is evaluated: every {@code
 * String} is literal text. Immutable.
 *
 * <p>Only {@link #of} takes code. The other factories check or quote what they are given, so a request's text is safe
 * in them.
 */
public final class Expression {
    private final String source;

    private Expression(String source) {
        this.source = source;
    }

    /** An expression in Terraform's native syntax, such as {@code length(var.zones) > 1}. Never pass a user's text. */
    public static Expression of(String source) {
        if (source.isBlank()) {
            throw new InvalidInputException("An expression must not be blank");
        }
        // A comment or a heredoc would swallow whatever is written after it on its last line.
        boolean needsOwnLine = Stream.of("#", "//", "<<").anyMatch(source::contains);
        return new Expression(needsOwnLine ? "(" + source + "\n)" : source.strip());
    }

    /** Names joined by dots, each checked to be an identifier: {@code reference("aws_s3_bucket", name, "arn")}. */
    public static Expression reference(String first, String... rest) {
        return new Expression(Stream.concat(Stream.of(first), Stream.of(rest))
                .map(name -> Hcl.checkIdentifier(name, "a part of a reference"))
                .collect(Collectors.joining(".")));
    }

    /** A function applied to values as {@link Block.Builder#set} takes them: {@code call("jsonencode", policy)}. */
    public static Expression call(String function, @Nullable Object... arguments) {
        for (String part : function.split("::", -1)) {
            Hcl.checkIdentifier(part, "a function");
        }
        return new Expression(Arrays.stream(arguments)
                .map(argument -> Hcl.literal(Arguments.copyOf(argument)))
                .collect(Collectors.joining(", ", function + "(", ")")));
    }

    /** Text and expressions joined into one string: {@code concat("arn:aws:s3:::", bucket, "/*")}. */
    public static Expression concat(Object... parts) {
        return call("join", "", List.of(parts));
    }

    /** The element of this list or map at a key, which is a number, literal text or another expression. */
    public Expression index(Object key) {
        return new Expression(operand() + "[" + Hcl.literal(Arguments.copyOf(key)) + "]");
    }

    /** The attribute of this object with a name, which is checked to be an identifier. */
    public Expression attribute(String name) {
        return new Expression(operand() + "." + Hcl.checkIdentifier(name, "an attribute"));
    }

    // References stay bare, because arguments such as depends_on accept nothing else.
    private String operand() {
        String outsideQuotes = source.replaceAll("\"(?:[^\"\\\\]++|\\\\.)*+\"", "");
        return outsideQuotes.matches("[\\p{L}_][\\p{L}\\p{Nd}_.\\[\\]-]*") ? source : "(" + source + ")";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Expression that && source.equals(that.source);
    }

    @Override
    public int hashCode() {
        return source.hashCode();
    }

    /** The expression in native syntax. */
    @Override
    public String toString() {
        return source;
    }
}

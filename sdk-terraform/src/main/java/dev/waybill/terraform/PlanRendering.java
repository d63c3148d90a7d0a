package dev.waybill.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.terraform.internal.output.PlanLayout;
import java.util.function.Predicate;

/**
 * A {@link Plan} for people to read: each change with its attributes before and after, deletions and replacements first,
 * and secrets masked. The wording may change between releases; programs should read the plan itself. Immutable.
 *
 * @since 0.2
 */
public final class PlanRendering {
    private static final int LEAST_LENGTH = 500;

    private final Plan plan;
    private final Predicate<String> addresses;
    private final int maxLength;

    PlanRendering(Plan plan) {
        this(plan, address -> true, PlanLayout.USUAL_LENGTH);
    }

    private PlanRendering(Plan plan, Predicate<String> addresses, int maxLength) {
        this.plan = plan;
        this.addresses = addresses;
        this.maxLength = maxLength;
    }

    /**
     * A copy that shows only the changes at these addresses, and says how many others there are. An output's address is
     * {@code output.NAME}.
     */
    public PlanRendering filter(Predicate<String> addresses) {
        return new PlanRendering(plan, this.addresses.and(addresses), maxLength);
    }

    /**
     * A copy that is cut to this many characters, with a count of what is left out; 60,000 by default. Up to that
     * length, long values and long changes are shortened. Above it, they are shortened only if the whole does not fit.
     *
     * @throws InvalidInputException if it is under 500
     */
    public PlanRendering withMaxLength(int characters) {
        if (characters < LEAST_LENGTH) {
            throw new InvalidInputException(
                    "A rendered plan needs at least " + LEAST_LENGTH + " characters, but was allowed " + characters);
        }
        return new PlanRendering(plan, addresses, characters);
    }

    /** Plain text, in which the only control characters are the ends of lines. */
    public String text() {
        return new PlanLayout(plan, addresses, maxLength).text();
    }

    /** Markdown in which no address or value can become a link, a mention or a command. */
    public String markdown() {
        return new PlanLayout(plan, addresses, maxLength).markdown();
    }

    /** The same as {@link #text}. */
    @Override
    public String toString() {
        return text();
    }
}

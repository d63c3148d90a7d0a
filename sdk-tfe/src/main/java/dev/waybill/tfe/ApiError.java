package dev.waybill.tfe;

import dev.waybill.core.Value;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One entry of the errors in a refusal. Any part may be missing. */
public final class ApiError extends View {
    ApiError(Value attributes) {
        super(attributes);
    }

    /** Returns the kind of problem, such as {@code invalid attribute}. */
    public Optional<String> title() {
        return optionalText("title");
    }

    /** Returns the problem in this case, such as {@code Name has already been taken}. */
    public Optional<String> detail() {
        return optionalText("detail");
    }

    /** Returns the offending part of the request, such as {@code /data/attributes/name}. */
    public Optional<String> pointer() {
        return optionalText("source.pointer");
    }

    /** Returns the parts on one line. */
    @Override
    public String toString() {
        return Stream.of(title(), detail()).flatMap(Optional::stream).distinct().collect(Collectors.joining(": "))
                + pointer().map(pointer -> " (" + pointer + ")").orElse("");
    }
}
